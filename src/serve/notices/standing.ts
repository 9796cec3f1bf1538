// What still holds of a comment. A round asks this of every comment of a changed branch, so each answer begins with
// what is quick to see.
import type { Comment, Reply, StatusChange } from "../../review/comment.ts";
import { changeKey, heldKeys, wordsKey } from "../../review/held.ts";
import { statusChangesOf } from "../../review/history.ts";
import { isTrusted } from "../../review/trusted.ts";

/** A person's reply settles a question, and so does an edit, a "Not fixed" or a resolve. */
export function isSettled({ replies = [], resolution, changedAt, revision }: Comment, question: Reply): boolean {
  const isLater = (at: string | undefined) => Date.parse(at ?? "") > Date.parse(question.createdAt);
  if (isLater(resolution?.at) || (revision && isLater(changedAt))) return true;
  return replies.some(({ author, createdAt }) => !author.agent && isLater(createdAt));
}

/** The change that undid the last resolve, or a guest's later one that keeps the comment from agents. */
export function reopeningsOf(comment: Comment, fromMs: number): StatusChange[] {
  if (comment.status === "resolved" || !comment.history?.some(({ at }) => Date.parse(at) >= fromMs)) return [];
  const changes = statusChangesOf(comment).toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const resolve = changes.findLastIndex(({ status }) => status === "resolved");
  const held = heldKeys(comment);
  return changes.filter((change, index) => (resolve >= 0 && index === resolve + 1) || held.includes(changeKey(change)));
}

/** When a guest changed words or a pin that agents had been given, if that change is still held. */
export function heldAgainAt(comment: Comment): string | undefined {
  const { guestEdit, author, sent = [] } = comment;
  if (!guestEdit || comment.status === "resolved" || sent.includes(wordsKey(comment))) return undefined;
  const wasGiven = isTrusted(author) || sent.some((key) => key.startsWith("words "));
  return wasGiven ? guestEdit.split(" ")[1] : undefined;
}
