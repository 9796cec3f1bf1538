import { useLayoutEffect, useState } from "preact/hooks";
import type { Comment } from "../../review/comment.ts";
import { comments, openComment } from "../state/comments.ts";
import { isForOtherBranch, reviewedBranch, signedOut } from "../state/session.ts";
import { keepWords, unsentWords } from "../state/unsent.ts";
import { openThread } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { copy } from "../ui/copy.ts";

const KINDS = ["edit", "reply"] as const;

/** Holds a thread open whatever becomes of its comment. If that has left the review, this says how, after its name. */
export function useDeparture(comment: Comment): string | undefined {
  const [branch] = useState(reviewedBranch);
  useLayoutEffect(() => {
    openComment.value = comment;
  }, [comment]);
  useLayoutEffect(() => {
    return () => {
      if (openComment.peek()?.id === comment.id) openComment.value = undefined;
    };
  }, []);
  if (!comments.value)
    return signedOut.value ? "cannot be shown while you are signed out" : "can no longer be shown to you";
  if (comments.value.some(({ id }) => id === comment.id)) return undefined;
  return isForOtherBranch({ branch }) ? `is on ${branch}, and the page now shows ${reviewedBranch()}` : "was deleted";
}

/** All that the reviewer has typed in a thread and not sent. */
export const typedIn = ({ id }: Comment) =>
  KINDS.flatMap((kind) => unsentWords(kind, id)?.body.trim() || []).join("\n\n");

export function dropTyped(comment: Comment): void {
  for (const kind of KINDS) keepWords(kind, comment);
}

/** Stands in for a thread's messages once its comment has left the review, above what was being typed. */
export function Gone({ comment, departure }: { comment: Comment; departure: string }) {
  function discard() {
    dropTyped(comment);
    openThread(undefined);
  }
  return (
    <div class="note">
      <p role="alert">This comment {departure}. Your words were not sent, and are kept until you discard them.</p>
      <div class="row">
        <Button onClick={() => copy(typedIn(comment), "Your words")}>Copy my words</Button>
        <Button onClick={discard}>Discard</Button>
      </div>
    </div>
  );
}
