import type { Approval, Comment, Reply, Review, StatusChange } from "./comment.ts";
import { holdsGate } from "./filters.ts";
import { asStatusChange, statusChangesOf } from "./history.ts";

// Each choice between two copies takes the greater under one total order, on fields that merging never alters.
// That makes merging commutative, associative and idempotent, so every reader arrives at the same review.

export function compare<T>(a: T, b: T): number {
  if (a < b) return -1;
  return a > b ? 1 : 0;
}

/** JSON that does not depend on the order of keys. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compare(a, b)))
      : part,
  );
}

const byContent = (a: unknown, b: unknown) => (a === b ? 0 : compare(canonical(a), canonical(b)));

const wordsOf = ({ body, anchor = {}, context = {}, attachments = [], suggestions = [] }: Comment) => [
  body,
  anchor,
  context,
  attachments,
  suggestions,
];

/** Whether two copies of a comment agree in all that its author sent. */
export const sameWords = (a: Comment, b: Comment) => byContent(wordsOf(a), wordsOf(b)) === 0;

/** Shorter ids first, so that 9 comes before 10. */
const byId = (a: { id: string }, b: { id: string }) => a.id.length - b.id.length || compare(a.id, b.id);

function unite<T extends { id: string }>(all: T[], choose: (a: T, b: T) => T, timeOf: (item: T) => string): T[] {
  const united = new Map<string, T>();
  for (const item of all) {
    const other = united.get(item.id);
    united.set(item.id, other && other !== item ? choose(other, item) : item);
  }
  return [...united.values()].sort((a, b) => compare(timeOf(a), timeOf(b)) || byId(a, b));
}

/** A comment without what any copy may add to. */
const stateOf = ({ replies, history, changedAt, ...state }: Comment) => state;

/** Positive if the first copy's status, text and anchor stand, negative if the second's do, and 0 if they are alike. */
export function precedence(a: Comment, b: Comment): number {
  return (
    compare(a.withdrawn === true, b.withdrawn === true) ||
    compare(a.revision ?? 0, b.revision ?? 0) ||
    compare(holdsGate(a), holdsGate(b)) ||
    // A late "after" picture takes no revision, so that it can never outrank what a reviewer did meanwhile.
    compare(!!a.resolution?.attachments, !!b.resolution?.attachments) ||
    (a === b ? 0 : byContent(stateOf(a), stateOf(b)))
  );
}

const keyOf = ({ at, status, by }: StatusChange) => `${at} ${status} ${by?.id}`;

/** Of two copies of one attempt, the one that has its "after" picture. */
function fuller(a: StatusChange, b: StatusChange): StatusChange {
  return (compare(!!a.attachments, !!b.attachments) || byContent(a, b)) >= 0 ? a : b;
}

/** The changes of status that belong in the history of a comment in this state. A resolve that lost its place is one. */
function historyOf({ withdrawn, resolution }: Pick<Comment, "withdrawn" | "resolution">, changes: StatusChange[]) {
  const united = new Map<string, StatusChange>();
  for (const change of withdrawn ? [] : changes) {
    united.set(keyOf(change), fuller(united.get(keyOf(change)) ?? change, change));
  }
  if (resolution) united.delete(keyOf(asStatusChange(resolution)));
  return [...united].sort(([a], [b]) => compare(a, b)).map(([, change]) => change);
}

function mergeComments(a: Comment, b: Comment): Comment {
  const state = stateOf(precedence(a, b) >= 0 ? a : b);
  const changedAt = [a.changedAt, b.changedAt].filter(Boolean).sort().at(-1);
  const replies = unite<Reply>(
    state.withdrawn ? [] : [...(a.replies ?? []), ...(b.replies ?? [])],
    (x, y) => (byContent(x, y) <= 0 ? x : y),
    ({ createdAt }) => createdAt,
  );
  const history = historyOf(state, [...statusChangesOf(a), ...statusChangesOf(b)]);
  return withThread({ ...state, ...(changedAt ? { changedAt } : {}) }, history, replies);
}

export function withThread(head: Comment, history: StatusChange[], replies: Reply[]): Comment {
  return { ...head, ...(history.length > 0 && { history }), ...(replies.length > 0 && { replies }) };
}

function mergeApprovals(a: Approval, b: Approval): Approval {
  return (compare(a.commit === "", b.commit === "") || byContent(a, b)) >= 0 ? a : b;
}

/** One review from any number of copies, whole or partial. Oldest first. */
export function mergeReviews(reviews: readonly Review[]): Review {
  const comments = reviews.flatMap((review) => review.comments);
  const approvals = reviews.flatMap((review) => review.approvals);
  return {
    // With itself too, so that a thread is in the same order whether it had one copy or several.
    comments: unite(comments, mergeComments, ({ createdAt = "" }) => createdAt).map((comment) =>
      comment.replies || comment.history ? mergeComments(comment, comment) : comment,
    ),
    approvals: unite(approvals, mergeApprovals, ({ at }) => at),
  };
}

/** What merging `review` would add to `known`. A comment comes with only what `known` lacks of its thread. */
export function beyond(known: Review, review: Review): Review {
  const comments = new Map(known.comments.map((comment) => [comment.id, comment]));
  const approvals = new Map(known.approvals.map((approval) => [approval.id, approval]));
  return {
    comments: review.comments.flatMap((comment) => {
      const copy = comments.get(comment.id);
      if (!copy) return [comment];
      if (copy === comment) return [];
      const had = new Set(copy.replies?.map(({ id }) => id));
      const { replies: all = [], history: past = [], ...rest } = comment;
      const replies = copy.withdrawn ? [] : all.filter(({ id }) => !had.has(id));
      const own = new Set(copy.history);
      const added = historyOf(copy, [...own, ...statusChangesOf(comment)]).filter((change) => !own.has(change));
      const history = past.filter((change) => added.includes(change));
      if (replies.length + added.length > 0) return [withThread(rest, history, replies)];
      return precedence(comment, copy) > 0 || (comment.changedAt ?? "") > (copy.changedAt ?? "") ? [rest] : [];
    }),
    approvals: review.approvals.filter((approval) => {
      const copy = approvals.get(approval.id);
      return !copy || mergeApprovals(copy, approval) !== copy;
    }),
  };
}

export function contains(known: Review, review: Review): boolean {
  const { comments, approvals } = beyond(known, review);
  return comments.length + approvals.length === 0;
}
