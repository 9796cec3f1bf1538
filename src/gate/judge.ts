import { MapleError, messageOf } from "../review/error.ts";
import { judgedFix } from "../review/fix/lacking.ts";
import type { PullRequest } from "../review/pull-request.ts";
import type { Snapshot, Store } from "../stores/store.ts";
import { decideGate, type Verdict, withoutFix } from "./verdict.ts";

/** What is to be judged: a branch, a pull request by its number, or a commit in the merge queue. */
export interface GateSubject {
  branch?: string | undefined;
  /** Counts only where there is no branch. */
  pullRequest?: number | undefined;
  /** The head as the caller knows it. It stands in where the store knows no pull request, or cannot say. */
  commit?: string | undefined;
  mergeQueueCommit?: string | undefined;
}

/** What `GET /gate` answers. */
export interface GateAnswer {
  branch: string | null;
  /** The commit that the verdict is about, which is what an approval must name. */
  sha: string | null;
  verdict: Verdict;
  /** The numbers of the other pull requests whose reviews count, because they have the same head. */
  sharedWith: number[];
  /** The ids of the resolved comments whose fix the pull request does not have. */
  lackingFix?: string[];
  /** For the developer on a dev server: why it is unclear whose review the branch has. */
  doubt?: string | undefined;
}

export interface Judgement extends GateAnswer {
  hints: string[];
  /** Set where the verdict's summary may quote comments: the same without their words. */
  wordlessSummary?: string | undefined;
  /** The pull request's page. */
  url?: string | undefined;
  /** Set where there is no open pull request. Another may have the commit, so nothing may be published on it. */
  hasNoPullRequest?: boolean | undefined;
  /** Why the review, or a part of it, could not be read. */
  unreadable?: string | undefined;
  /** What the store threw, if that is why. */
  error?: unknown;
}

interface Rules {
  requireApproval: boolean;
}

async function findPullRequest({ pullRequests }: Store, subject: GateSubject): Promise<PullRequest | undefined> {
  if (subject.branch) return pullRequests?.ofBranch(subject.branch);
  if (subject.pullRequest && pullRequests) return pullRequests.withNumber(subject.pullRequest);
  throw new MapleError("no_branch", {
    problem: "No branch is checked out, and none was named.",
    fix: "Set MAPLE_PULL_REQUEST or MAPLE_BRANCH.",
  });
}

function decide(reviews: Snapshot[], head: string | undefined, { requireApproval }: Rules, lackingFix?: string[]) {
  // A store that goes by branch gives one review twice, where two pull requests differ only in their base.
  const comments = new Map(reviews.flatMap((review) => review.comments).map((comment) => [comment.id, comment]));
  const approvals = reviews.flatMap((review) => review.approvals);
  const unreadable = reviews.find((review) => review.unreadable)?.unreadable;
  const input = { comments: [...comments.values()], approvals, unreadable, head, requireApproval, lackingFix };
  const wordlessSummary = decideGate({ ...input, quotesNothing: true }).summary;
  const unfixed = withoutFix(input).map(({ id }) => id);
  return { sha: head ?? null, verdict: decideGate(input), wordlessSummary, unreadable, lackingFix: unfixed };
}

/**
 * A check belongs to a commit, so pull requests with the same head share it, and are judged as one. Otherwise
 * anybody could clear the gate by opening a second pull request, with no comments, on the same commit.
 */
async function judgePullRequest(store: Store, pull: PullRequest, rules: Rules): Promise<Judgement> {
  const open = (await store.pullRequests?.open()) ?? [];
  const others = open.filter(({ number, head }) => number !== pull.number && head === pull.head);
  // In one order whichever of them is judged, so that each gives the check the same text.
  const pulls = [pull, ...others].sort((a, b) => a.number - b.number);
  const reviews: Snapshot[] = [];
  const lackingFix: string[] = [];
  for (const each of pulls) {
    const review = await store.read(each.branch, each.number);
    reviews.push(review);
    if (review.comments.some(judgedFix)) {
      lackingFix.push(...((await store.pullRequests?.lackingFixes(each, review.comments)) ?? []));
    }
  }

  const sharedWith = others.map(({ number }) => number);
  const all = pulls.map(({ number }) => `#${number}`).join(", ");
  const sharing =
    others.length > 0 ? [`The pull requests ${all} have the same head commit, so all their reviews count.`] : [];
  const hints = reviews[pulls.indexOf(pull)]?.hints ?? [];
  const decided = decide(reviews, pull.head, rules, lackingFix);
  const verdict = { ...decided.verdict, summary: [decided.verdict.summary, ...sharing].join("\n\n") };
  const wordlessSummary = [decided.wordlessSummary, ...sharing].join("\n\n");
  return { ...decided, verdict, wordlessSummary, branch: pull.branch, url: pull.url, sharedWith, hints };
}

async function judgeWithoutPullRequest(store: Store, subject: GateSubject, rules: Rules): Promise<Judgement> {
  const { branch, pullRequest, commit } = subject;
  const closed = `Pull request #${pullRequest} is closed. Reopen it to go on with its review.`;
  const review: Snapshot = branch ? await store.read(branch) : { comments: [], approvals: [], hints: [closed] };
  const decided = decide([review], review.pullRequest?.head ?? commit, rules);
  return { ...decided, branch: branch ?? null, hasNoPullRequest: true, sharedWith: [], hints: review.hints };
}

/**
 * Gathers everything that bears on a verdict, and decides it. The overlay's panel, `maple gate` and every publisher of
 * the check ask here, so they cannot disagree. It never throws: whatever cannot be read holds the gate.
 */
export async function judge(store: Store, subject: GateSubject, rules: Rules): Promise<Judgement> {
  if (subject.mergeQueueCommit) {
    const verdict = decideGate({ comments: [], mergeQueue: true });
    return { branch: null, sha: subject.mergeQueueCommit, verdict, sharedWith: [], hints: [] };
  }
  let pull: PullRequest | undefined;
  try {
    pull = await findPullRequest(store, subject);
    return await (pull ? judgePullRequest(store, pull, rules) : judgeWithoutPullRequest(store, subject, rules));
  } catch (error) {
    const unreadable = messageOf(error);
    return {
      branch: pull?.branch ?? subject.branch ?? null,
      sha: pull?.head ?? subject.commit ?? null,
      url: pull?.url,
      verdict: decideGate({ comments: [], unreadable }),
      sharedWith: [],
      hints: [],
      unreadable,
      error,
    };
  }
}
