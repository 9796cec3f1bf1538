import type { Attachment, Comment } from "./comment.ts";
import type { SuggestionCheck } from "./suggestion/schema.ts";

/** Whether the resolve that was made at this time still stands, and has no "after" picture. */
export function awaitsPicture({ status, withdrawn, resolution }: Comment, resolvedAt: string): boolean {
  return status === "resolved" && !withdrawn && resolution?.at === resolvedAt && !resolution.attachments;
}

/** Nothing else changes, not even the revision, so whatever a reviewer does at the same moment wins the merge. */
export function withAfterPicture(comment: Comment, attachment: Attachment, check?: SuggestionCheck): Comment {
  const { resolution } = comment;
  return resolution
    ? { ...comment, resolution: { ...resolution, attachments: [attachment], ...(check && { check }) } }
    : comment;
}
