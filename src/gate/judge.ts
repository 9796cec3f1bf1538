import { getPull, noPullRequest, openPulls, type Pull, pullFinder, severalPullRequests } from "../github/pulls.ts";
import type { GitHubRepository } from "../github/repository.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { decideGate, type Verdict } from "../review/verdict.ts";
import { readLedgers, type Site, snapshotOf } from "../stores/github/read.ts";
import type { Snapshot } from "../stores/store.ts";

/** Where pull requests and their reviews are read. */
export interface Gate {
  repository: GitHubRepository;
  readReview(pull: Pull): Promise<Snapshot>;
  requireApproval: boolean;
}

/** A pull request by its branch, its number or both. */
export interface Subject {
  branch?: string | undefined;
  pullRequest?: number | undefined;
  /** Its head as last known, on which to hold the gate if GitHub will not say. */
  commit?: string | undefined;
}

export interface Judgement {
  branch: string | null;
  /** The commit that the verdict is about. Null where there is none to publish it on. */
  sha: string | null;
  url?: string;
  verdict: Verdict;
  hints: string[];
}

export function ledgerGate(site: Site, requireApproval: boolean): Gate {
  const readReview = async (pull: Pull) => snapshotOf(await readLedgers(site, pull));
  return { repository: site.repository, readReview, requireApproval };
}

export function judgeMergeQueue(sha: string): Judgement {
  return { branch: null, sha, verdict: decideGate({ comments: [], mergeQueue: true }), hints: [] };
}

/** The pull request, or why there is none. */
async function findPull(repository: GitHubRepository, { branch, pullRequest }: Subject): Promise<Pull | string> {
  if (branch) {
    const pulls = await pullFinder(repository, pullRequest)(branch);
    if (pulls.length > 1) throw severalPullRequests(branch, pulls);
    return pulls[0] ?? noPullRequest(repository, branch).message;
  }
  if (!pullRequest) {
    throw new MapleError("no_branch", {
      problem: "No branch is checked out, and none was named.",
      fix: "Set MAPLE_PULL_REQUEST or MAPLE_BRANCH.",
    });
  }
  const pull = await getPull(repository, pullRequest);
  return pull.state === "open" ? pull : `Pull request #${pullRequest} is closed. Reopen it to go on with its review.`;
}

/**
 * A check belongs to a commit, so pull requests with the same head share it, and are judged as one. Otherwise
 * anybody could clear the gate by opening a second pull request, with no comments, on the same commit.
 */
async function reviewsAt({ repository, readReview }: Gate, pull: Pull): Promise<Snapshot[]> {
  const twins = (await openPulls(repository)).filter(({ id, head }) => id !== pull.id && head.sha === pull.head.sha);
  const reviews: Snapshot[] = [];
  for (const each of [pull, ...twins]) reviews.push(await readReview(each));
  return reviews;
}

/** Never throws: whatever cannot be read holds the gate, and the verdict says why. */
export async function judge(gate: Gate, subject: Subject): Promise<Judgement> {
  let about: Pick<Judgement, "branch" | "sha" | "url"> = {
    branch: subject.branch ?? null,
    sha: subject.commit ?? null,
  };
  try {
    const pull = await findPull(gate.repository, subject);
    if (typeof pull === "string") {
      const verdict = decideGate({ comments: [], requireApproval: gate.requireApproval });
      return { ...about, sha: null, verdict, hints: [pull] };
    }
    about = { branch: pull.head.ref, sha: pull.head.sha, url: pull.html_url };
    const reviews = await reviewsAt(gate, pull);
    // A store that goes by branch gives one review twice, where the twins differ only in their base.
    const comments = new Map(reviews.flatMap((review) => review.comments).map((comment) => [comment.id, comment]));
    const verdict = decideGate({
      comments: [...comments.values()],
      approvals: reviews.flatMap((review) => review.approvals),
      unreadable: reviews.find((review) => review.unreadable)?.unreadable,
      head: pull.head.sha,
      requireApproval: gate.requireApproval,
    });
    return { ...about, verdict, hints: reviews[0]?.hints ?? [] };
  } catch (error) {
    return { ...about, verdict: decideGate({ comments: [], unreadable: messageOf(error) }), hints: [] };
  }
}
