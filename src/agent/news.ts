import type { Comment } from "../review/comment.ts";

/** What a comment looked like when an agent last heard of it. */
interface Mark {
  state: string;
  /** The ids of people's replies. */
  replies: readonly string[];
}

/** By comment id. */
export type Seen = Map<string, Mark>;

function markOf({ status, revision = 0, changedAt, resolution, replies = [] }: Comment): Mark {
  return {
    // The original raises no revision, so its reopening shows only in the status, or in a resolution left behind.
    state: JSON.stringify([status, revision, changedAt, resolution?.at]),
    replies: replies.filter(({ author }) => !author.agent).map(({ id }) => id),
  };
}

/** What was seen before, and these as they stand. A comment that one reading lacks is not forgotten. */
export function alsoSeen(seen: Seen, comments: readonly Comment[]): Seen {
  return new Map([...seen, ...comments.map((comment) => [comment.id, markOf(comment)] as const)]);
}

/** When a person last touched the comment. One with no date counts as new for ever, so that it is never skipped. */
export function stampOf({ changedAt, createdAt }: Comment): number {
  const times = [changedAt, createdAt].map((time = "") => Date.parse(time)).filter((time) => !Number.isNaN(time));
  return times[0] ?? Number.POSITIVE_INFINITY;
}

const repliedSinceResolve = ({ replies = [], resolution }: Comment) =>
  replies.some(({ author, createdAt }) => !author.agent && Date.parse(createdAt) > Date.parse(resolution?.at ?? ""));

/** Whether a person has posted, reopened, edited or replied since. An agent's own writes are never news. */
export function isNews(comment: Comment, seen: Seen): boolean {
  if (comment.withdrawn) return false;
  const before = seen.get(comment.id);
  if (!before) return comment.status !== "resolved" || repliedSinceResolve(comment);
  const now = markOf(comment);
  const heard = new Set(before.replies);
  if (now.replies.some((id) => !heard.has(id))) return true;
  return now.state !== before.state && (comment.status === "open" || comment.status === "needs_reverify");
}
