import type { Comment } from "./comment.ts";
import { wideHash } from "./quick-hash.ts";

/** What somebody who has read a comment knows of it, without its words. */
export interface Reading {
  body: string;
  pin: string;
  /** Changes with each resolve and each reopening. */
  status: string;
  /** The ids of the people's replies. */
  replies: string[];
}

export function readingOf(comment: Comment): Reading {
  const { body, suggestions, anchor, context, status, resolution, history, replies = [] } = comment;
  return {
    body: wideHash(body + (JSON.stringify(suggestions) ?? "")),
    pin: wideHash(JSON.stringify([anchor?.key, anchor?.source, anchor?.selector, context?.url])),
    status: [status, resolution?.at, history?.at(-1)?.at].join(" "),
    replies: replies.filter(({ author }) => !author.agent).map(({ id }) => id),
  };
}

/** Changes whenever there is something new to read in a comment. */
export const versionOf = (comment: Comment) => wideHash(JSON.stringify(readingOf(comment)));
