import type { Comment, Review } from "../../review/comment.ts";
import { mergeReviews, sameWords } from "../../review/merge.ts";
import type { LedgerContent } from "./fence.ts";

/** A ledger's copy of a comment that still has words which an edit or a deletion has taken away. */
export interface StaleCopy {
  old: Comment;
  now: Comment;
}

export function staleCopies(content: Review, review: Review): StaleCopy[] {
  const current = new Map(review.comments.map((comment) => [comment.id, comment]));
  return content.comments.flatMap((old) => {
    const now = current.get(old.id);
    if (!now || now === old) return [];
    return (now.withdrawn ? old.withdrawn : sameWords(old, now)) ? [] : [{ old, now }];
  });
}

/** A ledger's own content with those copies brought up to date. It takes in no other ledger's comments or replies. */
export function withoutStale(content: LedgerContent, review: Review): LedgerContent {
  const comments = staleCopies(content, review).map(({ now: { replies, history, ...head } }) => head);
  return { ...content, ...mergeReviews([content, { comments, approvals: [] }]) };
}
