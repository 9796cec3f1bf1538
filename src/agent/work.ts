import type { Comment } from "../review/comment.ts";
import { awaitsAnswer, needsAgent } from "../review/filters.ts";
import { versionOf } from "../review/version.ts";
import type { Receipts } from "./receipts.ts";

/** What an agent has to do: the comments that are open, and the resolved ones with words that it has not read. */
export interface AgentsWork {
  open: readonly Comment[];
  unread: readonly Comment[];
}

export const isForAgent = (comment: Comment) =>
  needsAgent(comment) && !awaitsAnswer(comment) && !comment.waitsForMember;

/** Changes whenever there is something new for an agent to do on a comment. */
export const turnKey = (comment: Comment) => `${comment.id} ${versionOf(comment)}`;

export async function workAmong(comments: readonly Comment[], receipts: Receipts): Promise<AgentsWork> {
  return { open: comments.filter(isForAgent), unread: await receipts.unreadAmong(comments) };
}
