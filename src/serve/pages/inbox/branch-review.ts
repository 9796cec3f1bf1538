import { assertBranch } from "../../../review/branch-name.ts";
import type { Comment } from "../../../review/comment.ts";
import { numberIn } from "../../../review/numbers.ts";
import type { CommentProgress } from "../../../review/wire.ts";
import { activityOn } from "../../../route/activity.ts";
import type { Grant } from "../../access/grants.ts";
import type { ReviewPart } from "../../reviews/parts.ts";
import type { Team } from "../../team.ts";

/** A comment in one of the reviews that its branch's name has had. It may be in several. */
export interface InboxRow {
  comment: Comment;
  part: ReviewPart;
  progress: CommentProgress | undefined;
}

/** All that is stored under a branch's name, as one person finds it. */
export interface InboxBranch extends Grant {
  branch: string;
  parts: ReviewPart[];
  /** By review, and then the newest first. No answer changes the order, so a list does not move under its reader. */
  rows: InboxRow[];
  hints: string[];
  unreadable: string | undefined;
}

export async function readBranch(team: Team, grant: Grant, branch: string): Promise<InboxBranch> {
  const { parts, present, hints, unreadable } = await team.reviews.allOf(grant.project, assertBranch(branch));
  const comments = parts.flatMap((part) => part.comments);
  const { progress } = await activityOn(team.storage.storeOf(grant.project).agents, branch, { comments, present });
  const rows = parts.flatMap((part) =>
    part.comments.toReversed().map((comment) => ({ comment, part, progress: progress[comment.id] })),
  );
  return { ...grant, branch, parts, rows, hints, unreadable };
}

/** `name` is a comment's id or its number. */
export function findRow({ rows }: InboxBranch, name: string): InboxRow | undefined {
  const number = numberIn(name);
  return rows.find(({ comment }) => (number ? comment.number === number : comment.id === name));
}
