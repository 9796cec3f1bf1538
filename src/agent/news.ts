import type { Comment, Reply } from "../review/comment.ts";
import { isAdvice } from "../review/filters.ts";
import { repliesSinceResolve } from "../review/history.ts";
import { wideHash } from "../review/quick-hash.ts";

/** What a comment looked like when an agent last heard of it. It has none of the words, since a server stores it. */
interface Mark {
  state: string;
  body: string;
  /** The ids of the replies heard. */
  replies: readonly string[];
  /** Whether its thread was too long for one answer, and the rest is still owed. */
  unfinished: boolean;
}

/** What an agent has been told, by comment id. */
export type SeenComments = Map<string, Mark>;

/** No hash is empty, so every comment differs from this. */
const NOTHING_HEARD: Mark = { state: "", body: "", replies: [], unfinished: false };

function markOf({ body, status, revision = 0, changedAt, resolution, replies = [] }: Comment): Mark {
  return {
    // The original Maple raises no revision, so its reopening shows only in the status, or in a resolution left behind.
    state: wideHash(JSON.stringify([status, revision, changedAt, resolution?.at])),
    body: wideHash(body),
    replies: replies.map(({ id }) => id),
    unfinished: false,
  };
}

/** What was seen before, and these as they stand. A comment that one reading lacks is not forgotten. */
export function alsoSeen(seen: SeenComments, comments: readonly Comment[]): SeenComments {
  return new Map([...seen, ...comments.map((comment) => [comment.id, markOf(comment)] as const)]);
}

/** What was seen before, with these comments as news whatever their status. */
export function alsoUnread(seen: SeenComments, comments: readonly Comment[]): SeenComments {
  return new Map([...seen, ...comments.map(({ id }) => [id, NOTHING_HEARD] as const)]);
}

/** What was seen before, and this comment but for some of its replies. */
export function partlySeen(seen: SeenComments, comment: Comment, owed: readonly Reply[]): SeenComments {
  const mark = markOf(comment);
  const owedIds = new Set(owed.map(({ id }) => id));
  const replies = mark.replies.filter((id) => !owedIds.has(id));
  return new Map(seen).set(comment.id, { ...mark, replies, unfinished: true });
}

export function unheardReplies({ id, replies = [] }: Comment, seen: SeenComments): Reply[] {
  const heard = new Set(seen.get(id)?.replies);
  return replies.filter((reply) => !heard.has(reply.id));
}

/** Whether the comment itself was delivered as it stands, and only more of its thread is owed. */
export function isHalfTold(comment: Comment, seen: SeenComments): boolean {
  const before = seen.get(comment.id);
  return before?.unfinished === true && before.state === markOf(comment).state;
}

/** When a person last touched the comment. One with no date counts as new for ever, so that it is never skipped. */
export function stampOf({ changedAt, createdAt }: Comment): number {
  const times = [changedAt, createdAt].map((time = "") => Date.parse(time)).filter((time) => !Number.isNaN(time));
  return times[0] ?? Number.POSITIVE_INFINITY;
}

/** Whether a person has posted, reopened, edited or replied since. An agent's own writes are never news. */
export function isNews(comment: Comment, seen: SeenComments): boolean {
  if (comment.withdrawn || isAdvice(comment)) return false;
  const before = seen.get(comment.id);
  if (!before && comment.waitsForMember) return false;
  if (!before) return comment.status !== "resolved" || repliesSinceResolve(comment).length > 0;
  if (wideHash(comment.body) !== before.body) return true;
  if (unheardReplies(comment, seen).some(({ author }) => before.unfinished || !author.agent)) return true;
  return markOf(comment).state !== before.state && (comment.status === "open" || comment.status === "needs_reverify");
}
