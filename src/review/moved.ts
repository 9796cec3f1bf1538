import type { Comment } from "./comment.ts";
import { threadOf } from "./history.ts";

/** When each attempt at a fix was made, oldest first. */
export function attemptTimes(comment: Comment): string[] {
  return threadOf(comment).flatMap((entry) =>
    "change" in entry && entry.change.status === "resolved" ? entry.at : [],
  );
}

/** Whether the pin has moved since an attempt, so that the comment's screenshot is no "before" for its picture. */
export function hasMovedSince(comment: Comment, attemptAt: string | undefined): boolean {
  return attemptTimes(comment)
    .slice(0, comment.context?.earlierAttempts ?? 0)
    .some((at) => at === attemptAt);
}
