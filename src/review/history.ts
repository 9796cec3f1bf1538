import type { Comment, Reply, Resolution, StatusChange } from "./comment.ts";

/** A resolve as the thread keeps it. Only the one that stands is judged, so it goes without what the gate needs. */
export function asStatusChange({ fix, unpushedAt, ...attempt }: Resolution): StatusChange {
  return { ...attempt, status: "resolved" };
}

/** Each attempt and each change of status, the last resolve included. They are in no particular order. */
export function statusChangesOf({ history = [], resolution }: Comment): StatusChange[] {
  return resolution ? [...history, asStatusChange(resolution)] : history;
}

export type ThreadEntry = { at: string; reply: Reply } | { at: string; change: StatusChange };

const timeOf = (at: string) => Date.parse(at) || 0;

/** All that followed a comment, oldest first. */
export function threadOf(comment: Comment): ThreadEntry[] {
  const replies = (comment.replies ?? []).map((reply) => ({ at: reply.createdAt, reply }));
  const changes = statusChangesOf(comment).map((change) => ({ at: change.at, change }));
  return [...replies, ...changes].sort((a, b) => timeOf(a.at) - timeOf(b.at));
}

/** The time for a thread's next entry. Its writers' clocks differ, and an answer must not precede what it answers. */
export function timeForNext(comment: Comment, at: string): string {
  const lastMs = Math.max(timeOf(threadOf(comment).at(-1)?.at ?? ""), 0);
  const next = new Date(lastMs + 1);
  return Date.parse(at) <= lastMs && !Number.isNaN(next.getTime()) ? next.toISOString() : at;
}

/** The people's replies to a resolved comment that came after its resolve, and after the agent's last word. */
export function repliesSinceResolve(comment: Comment): Reply[] {
  if (comment.status !== "resolved") return [];
  const thread = threadOf(comment);
  const lastAnswer = thread.findLastIndex((entry) => !("reply" in entry) || entry.reply.author.agent);
  return thread.slice(lastAnswer + 1).flatMap((entry) => ("reply" in entry ? [entry.reply] : []));
}
