import type { Comment } from "./comment.ts";

/** The author of the pins that `maple check` posts. */
export const LINT_ID = "maple-lint";
/** In a comment's `sent`, it says that somebody has pressed "Fix this". */
export const FIX_THIS = "fix";

/** The note of the resolve that "Dismiss" makes. Any other resolve says that the fault is fixed. */
export const DISMISSED = "Dismissed.";

export const isByLint = ({ author }: Comment) => author?.id === LINT_ID && author.provenance === "server";

/** A pin of `maple check` asks nothing of anybody until a reviewer takes it up. */
export const isAdvice = (comment: Comment) => isByLint(comment) && !comment.sent?.includes(FIX_THIS);

/** The comments that anybody is shown: all but the deleted ones. */
export function listed(comments: readonly Comment[]): Comment[] {
  return comments.filter((comment) => !comment.withdrawn);
}

export function holdsGate(comment: Comment): boolean {
  return comment.status !== "resolved" && !comment.withdrawn && !isAdvice(comment);
}

/** Whether there is something for an agent to do, now or once its question is answered. */
export function needsAgent(comment: Comment): boolean {
  return holdsGate(comment) && comment.status !== "orphaned";
}

/** Whether the agent asked a question, and since then no person has touched the comment and nobody has resolved it. */
export function awaitsAnswer(comment: Comment): boolean {
  const last = comment.replies?.at(-1);
  if (!last?.author.agent || !last.needsAnswer) return false;
  const askedMs = Date.parse(last.createdAt);
  if (comment.status === "resolved" && !(askedMs > Date.parse(comment.resolution?.at ?? ""))) return false;
  // "Not fixed" with no words, or an edit, answers too, and adds no reply.
  return !(Date.parse(comment.changedAt ?? "") > askedMs && (comment.revision ?? 0) > 0);
}
