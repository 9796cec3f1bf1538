import {
  getPull,
  noPullRequest,
  type Pull,
  pullFinder,
  pullRequestsOf,
  pullsWithHeadOf,
  sameHead,
  severalPullRequests,
} from "../../github/pulls.ts";
import { RecentMap } from "../../github/recent.ts";
import { ifMissing } from "../../github/refusal.ts";
import type { GitHubRepository } from "../../github/repository.ts";
import { openRepository, type RepositoryOptions, readAccess } from "../../github/repository.ts";
import { trustIn } from "../../github/trust.ts";
import { inTurn, MAX_TURN_WAIT_MS } from "../../queue/in-turn.ts";
import type { Change } from "../../review/change.ts";
import type { Comment } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { withPictures } from "../pictures.ts";
import type { MediaStore, Records, Snapshot, Store } from "../store.ts";
import { ledgerBoard } from "./board.ts";
import { listBranches } from "./branches.ts";
import { presentIn } from "./claim-plan.ts";
import { readLine, snapshotOf } from "./line.ts";
import { pictureUseOn } from "./picture-use.ts";
import type { LedgerSite } from "./read.ts";
import { forReviewers } from "./reviewers-media.ts";
import { spreadResolves } from "./spread.ts";
import { watcher } from "./watch.ts";
import { type BatchOutcome, lostResolves, writeBatches } from "./write.ts";

interface LedgerOptions {
  /** On a public repository, more logins whose comments count. */
  trustedAuthors?: readonly string[] | undefined;
  /** Which pull request is meant, where several from forks have the same branch name. */
  pullRequest?: number | undefined;
}

export type GitHubStoreOptions = RepositoryOptions & LedgerOptions;

interface Job {
  branch: string;
  changes: readonly Change[];
  outcome?: BatchOutcome | undefined;
}

/**
 * Keeps each branch's review in a comment on its pull request.
 *
 * @example githubStore({ owner: "acme", repo: "shop", token: process.env.GITHUB_TOKEN })
 */
export function githubStore({ trustedAuthors, pullRequest, ...options }: GitHubStoreOptions): Store {
  return ledgerStore(openRepository(options), { trustedAuthors, pullRequest });
}

/**
 * The same, for a caller that also makes requests of its own to the repository. `reviewersMedia` is a media store
 * with credentials of its own, which the token's holder may use only as far as they may read and write the review.
 */
export function ledgerStore(
  repository: GitHubRepository,
  options: LedgerOptions & { reviewersMedia?: MediaStore | undefined },
): Store {
  const site = { repository, trust: trustIn(repository, options.trustedAuthors) };
  const media = options.reviewersMedia ? [forReviewers(options.reviewersMedia, site)] : [];
  return withPictures(ledgerRecords(site, options.pullRequest), media);
}

function ledgerRecords(site: LedgerSite, pinned: number | undefined): Records {
  const { repository } = site;
  const findPulls = pullFinder(repository, pinned);
  /** A comment's id names its pull request, which settles which fork's branch is meant. */
  const lastNamed = new RecentMap<string, Pull>(100);
  const ownResolves = new RecentMap<string, Comment>(1000);
  const waiting = new Set<Job>();
  // Each signed-in reviewer has a store of their own, so the key names the pull request and not the store.
  // Writing out of turn, once the wait is over, is safe and only less tidy.
  const turn = <T>(branch: string, work: () => Promise<T>) =>
    inTurn(`${repository.client.apiUrl}${repository.path} ${branch}`, work, MAX_TURN_WAIT_MS);

  async function find(branch: string): Promise<Pull[]> {
    const pulls = await findPulls(branch);
    const last = lastNamed.get(branch);
    const named = last && pulls.find((pull) => sameHead(pull, last));
    return named ? [named] : pulls;
  }

  async function write(branch: string, batches: (readonly Change[])[]): Promise<BatchOutcome[]> {
    const pulls = await find(branch);
    if (pulls[0] && pulls.length === 1) return writeBatches(site, pulls[0], batches);
    const { code, problem, fix } = pulls[0] ? severalPullRequests(branch, pulls) : noPullRequest(repository, branch);
    throw new MapleError(code, { kind: "conflict", problem: `Nothing was saved. ${problem}`, fix });
  }

  async function restoreResolves(pull: Pull): Promise<void> {
    const reading = await readLine(site, pull);
    const lost = lostResolves(reading.review, ownResolves);
    // If this fails the comment stays open, which is the safe side, and the agent sees it again.
    await spreadResolves(site, reading, lost).catch(() => {
      for (const { id } of lost) ownResolves.delete(id);
    });
  }

  /** Whether a closed pull request's comment is in the review of an open one from the same branch. */
  async function isCarried(commentId: string, closed: Pull): Promise<boolean> {
    const open = (await pullsWithHeadOf(repository, closed)).find(({ state }) => state === "open");
    return open !== undefined && (await readLine(site, open)).review.comments.some(({ id }) => id === commentId);
  }

  async function read(branch: string, pullRequest?: number): Promise<Snapshot> {
    const pulls = pullRequest ? [await getPull(repository, pullRequest)] : await find(branch);
    const [pull] = pulls;
    const empty = { comments: [], approvals: [] };
    if (!pull) return { ...empty, hints: [noPullRequest(repository, branch).message] };
    if (pulls.length > 1) return { ...empty, hints: [], unreadable: severalPullRequests(branch, pulls).message };
    const reading = await readLine(site, pull);
    if (lostResolves(reading.review, ownResolves).length === 0)
      return { ...snapshotOf(reading), present: presentIn(reading) };
    await turn(branch, () => restoreResolves(pull));
    return snapshotOf(await readLine(site, pull));
  }

  const watch = watcher(repository, find);
  return {
    isOnThisMachine: false,
    isPublic: async () => !(await readAccess(repository)).isPrivate,
    pullRequests: pullRequestsOf(repository, pinned),
    pictureUse: pictureUseOn(site, find),
    wordsOutlast: "Mails and notifications that GitHub has already sent cannot be recalled.",
    agents: ledgerBoard({ site, find, turn, watch }),
    watch,
    read,
    branches: () => listBranches(repository, read),
    // The hints of `read` say when a branch has no pull request.
    explainEmpty: async () => undefined,

    async restore() {
      throw new MapleError("cannot_import", {
        problem:
          "Nothing was imported: on GitHub a comment's id is made from its pull request, so others cannot be kept.",
        fix: "Import into a server that keeps comments in files or PostgreSQL.",
      });
    },

    async branchOf(commentId) {
      const number = Number(/^gh_([1-9]\d{0,9})_/.exec(commentId)?.[1]);
      if (!number) return undefined;
      const pull = await getPull(repository, number).catch(ifMissing);
      // A repository that the token cannot see gives the same 404, and needs another cure.
      if (!pull) return readAccess(repository).then(() => undefined);
      if (pull.state !== "open" && !(await isCarried(commentId, pull))) {
        throw new MapleError("pull_request_closed", {
          kind: "conflict",
          problem: `Comment ${commentId.slice(0, 80)} is on pull request #${number}, which is ${pull.merged_at ? "merged" : "closed"}.`,
          fix: pull.merged_at
            ? "Its review is over. If the comment still applies, make it again on an open pull request."
            : "Reopen the pull request, or open another from its branch, to go on with its review.",
        });
      }
      lastNamed.set(pull.head.ref, pull);
      return pull.head.ref;
    },

    async apply(branch, changes) {
      const own: Job = { branch, changes };
      waiting.add(own);
      await turn(branch, async () => {
        if (own.outcome) return;
        const jobs = [...waiting].filter((job) => job.branch === branch && !job.outcome);
        const batches = jobs.map((job) => job.changes);
        const outcomes = await write(branch, batches).catch((error) => jobs.map(() => ({ error })));
        for (const [index, job] of jobs.entries()) job.outcome ??= outcomes[index];
      });
      waiting.delete(own);
      if (!own.outcome || "error" in own.outcome) throw own.outcome?.error;
      const { saved } = own.outcome;
      const resolves = changes.some(({ type }) => type === "resolve");
      for (const comment of resolves ? saved.comments : []) ownResolves.set(comment.id, comment);
      return saved;
    },
  };
}
