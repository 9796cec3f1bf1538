import type { Comment } from "../../review/comment.ts";
import { isByLint, LINT_ID } from "../../review/filters.ts";
import { type PinnedFinding, pinnedFindingSchema } from "../../review/finding.ts";

/** A comment that a check has posted, with what it keeps of its finding. */
export interface FindingPin extends PinnedFinding {
  comment: Comment;
}

export function pinsAmong(comments: readonly Comment[]): FindingPin[] {
  return comments.flatMap((comment) => {
    const finding =
      isByLint(comment) && !comment.withdrawn && pinnedFindingSchema.safeParse(comment.context?.finding).data;
    return finding ? [{ ...finding, comment }] : [];
  });
}

export const wasResolvedByLint = ({ resolution }: Comment) => resolution?.by?.id === LINT_ID;
