import type { Comment } from "./comment.ts";

/**
 * Which draft a comment was sent from, as `context.draft`. A browser that got no answer knows its comment by the `id`.
 * The `version` rises whenever the draft is sent with other content, since requests can arrive in any order.
 */
export interface DraftMark {
  id: string;
  version: number;
}

export function draftMarkOf({ context }: Pick<Comment, "context">): DraftMark | undefined {
  const mark = context?.draft as Partial<DraftMark> | null | undefined;
  return typeof mark?.id === "string" && typeof mark.version === "number" ? (mark as DraftMark) : undefined;
}
