import type { Author, Comment } from "../review/comment.ts";
import { locationOf, oneLine } from "../review/describe.ts";
import { repliesSinceResolve, threadOf } from "../review/history.ts";
import { type Reading, readingOf } from "../review/version.ts";

const wasTouched = ({ createdAt, changedAt = createdAt, replies = [] }: Comment) =>
  changedAt !== createdAt || replies.some(({ author }) => !author.agent);

/** Whether nobody but an agent has added to a comment, or changed it. */
export const isAsPosted = (comment: Comment) => comment.status === "open" && !comment.revision && !wasTouched(comment);

/** Whether a resolved comment has a person's words that the agent has not read. A person's resolve settles all before it. */
export async function isUnread(comment: Comment, receipt: () => Promise<Reading | undefined>): Promise<boolean> {
  const { status, withdrawn, resolution, changedAt = "", replies = [] } = comment;
  if (status !== "resolved" || withdrawn || comment.waitsForMember || !wasTouched(comment)) return false;
  const isLater = (at: string, than = "") => Date.parse(at) > Date.parse(than);
  const isByAgent = resolution?.by?.agent === true;
  const later = replies.filter(({ createdAt }) => isLater(createdAt, resolution?.at));
  if (!isByAgent && later.length === 0 && !isLater(changedAt, resolution?.at)) return false;

  const read = await receipt();
  if (!read) return repliesSinceResolve(comment).length > 0 || isLater(changedAt, threadOf(comment).at(-1)?.at);
  // A reply can land between an agent's last look and its resolve, and so be the earlier of the two.
  const now = readingOf({ ...comment, replies: isByAgent ? replies : later });
  return now.body !== read.body || now.replies.some((id) => !read.replies.includes(id));
}

const nameOf = (author: Author | undefined) =>
  `${JSON.stringify(oneLine(author?.name ?? "Somebody", 80))}${author?.agent ? " (an agent)" : ""}`;

function statusNews(comment: Comment): string {
  const last = threadOf(comment).findLast((entry) => "change" in entry)?.change;
  if (last?.status !== comment.status) return `Its status is now ${comment.status}.`;
  if (last.status !== "resolved") {
    const what = { open: "reopened it", needs_reverify: 'said "Not fixed"', orphaned: "said that its element is gone" };
    return `${nameOf(last.by)} ${what[last.status]}.`;
  }
  const commit = last.sha ? ` with ${oneLine(last.sha.slice(0, 7), 7)}` : "";
  return `${nameOf(last.by)} has resolved it${commit}${last.note ? `, noting ${JSON.stringify(last.note)}` : ""}.`;
}

/** What is new in a comment since it was read, a sentence each. With no reading, all of it is. */
export function newsSince(read: Reading | undefined, comment: Comment): string[] {
  const now = readingOf(comment);
  const unheard = comment.replies?.filter(({ id, author }) => !author.agent && !read?.replies.includes(id)) ?? [];
  const hasStatusNews = read ? now.status !== read.status : comment.status !== "open" || !!comment.history;
  return [
    ...(now.body !== read?.body ? [`It now says ${JSON.stringify(comment.body)}.`] : []),
    ...(read && now.pin !== read.pin ? [`Its pin has moved to ${oneLine(locationOf(comment), 200)}.`] : []),
    ...(hasStatusNews ? [statusNews(comment)] : []),
    ...unheard.map(({ author, body }) => `${nameOf(author)} replied ${JSON.stringify(body)}.`),
  ];
}
