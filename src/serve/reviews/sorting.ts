import type { BranchPull } from "../../github/index.ts";
import type { Approval, Comment, Review } from "../../review/comment.ts";

// A team server stores every review of one branch name together, and sorts the records when they are read. A record
// names the pull requests that it was made on, so no merge or new pull request ever has to move or rewrite one.
// `pulls` are always those of the branch's name, newest first.

/** GitHub's times leave out the fraction of the second. */
const SECOND_MS = 1_000;

const isOpen = ({ state }: BranchPull) => state === "open";
const closedMs = ({ closedAt }: BranchPull) => (closedAt ? Date.parse(closedAt) : Number.POSITIVE_INFINITY);

/** The numbers of the pull requests that a record was made on. None where it waits for its branch's next one. */
export function pullNumbersOf(record: Comment | Approval, pulls: readonly BranchPull[]): number[] {
  if (record.pullRequests?.length) return record.pullRequests;
  const madeMs = Date.parse(String(record.createdAt ?? record.at)) || Date.now();
  // It does not say, because 0.1.0 stored it, or because GitHub could not be asked.
  const wasOpen = (pull: BranchPull) => Date.parse(pull.openedAt) <= madeMs && madeMs < closedMs(pull) + SECOND_MS;
  const openThen = record.pullRequests ? [] : pulls.filter(wasOpen);
  if (openThen.length > 0) return openThen.map(({ number }) => number);
  // Never a fork's: it has no preview before its pull request, and may be from a branch called `main`.
  const next = pulls.findLast((pull) => !pull.fork && closedMs(pull) > madeMs);
  return next ? [next.number] : [];
}

export function filterReview<T extends Review>(review: T, keeps: (record: Comment | Approval) => boolean): T {
  return { ...review, comments: review.comments.filter(keeps), approvals: review.approvals.filter(keeps) };
}

/** The last pull request that has this one's comments in its review, which is often itself. */
function carrierOf(number: number, pulls: readonly BranchPull[]): BranchPull | undefined {
  const carriers = pulls.filter(({ line }) => line.includes(number));
  return carriers.find(isOpen) ?? carriers[0];
}

/** One pull request for each review. */
export function leadingPulls(pulls: readonly BranchPull[]): BranchPull[] {
  return pulls.filter((pull) => carrierOf(pull.number, pulls) === pull);
}

/**
 * The pull request whose review a caller means: the one that it names, else the open one at its commit, else the
 * repository's own. There are several where only forks have the branch open.
 */
export function meantPulls(pulls: readonly BranchPull[], named?: number, commit?: string): BranchPull[] {
  const pull = pulls.find(({ number }) => number === named);
  if (pull) return [isOpen(pull) ? pull : (carrierOf(pull.number, pulls) ?? pull)];
  const open = leadingPulls(pulls).filter(isOpen);
  const atCommit = open.filter(({ head }) => head === commit);
  const likely = atCommit.length > 0 ? atCommit : open;
  const own = likely.find(({ fork }) => !fork);
  return own ? [own] : likely;
}

/** A pull request's review. With none, what the next from the repository's own branch would start with. */
export function reviewOf<T extends Review>(whole: T, pulls: readonly BranchPull[], pull: BranchPull | undefined): T {
  const last = pulls.find(({ fork }) => !fork);
  const line = pull?.line ?? (last?.state === "closed" ? last.line : []);
  return filterReview(whole, (record) => {
    const numbers = pullNumbersOf(record, pulls);
    return numbers.length === 0 ? !pull : numbers.some((number) => line.includes(number));
  });
}

/** What a new record of this review names: each of its open pull requests, so that it outlasts the merge of one. */
export function numbersToName(pulls: readonly BranchPull[], pull: BranchPull): number[] {
  if (!isOpen(pull)) return [pull.number];
  return pulls.filter((each) => isOpen(each) && pull.line.includes(each.number)).map(({ number }) => number);
}
