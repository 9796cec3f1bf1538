import { useLayoutEffect } from "preact/hooks";
import { picking } from "../pick/state.ts";
import { comments, commentsById } from "../state/comments.ts";
import { composing } from "../state/drafts.ts";
import { notify } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { IconButton } from "../ui/icon.tsx";
import { endMove, pickPlace } from "./move.ts";

/** Stays beside the dock, on every page, until the pin has its new place or the move is given up. */
export function MoveNotice({ id }: { id: string }) {
  const comment = commentsById.value.get(id);
  const isGone = !!comments.value && !comment;
  useLayoutEffect(() => {
    if (!isGone) return;
    endMove();
    notify("The comment whose pin you were moving is not in this review any more.");
  }, [isGone]);
  if (!comment || composing.value?.moves) return null;
  const pick = picking.value;
  return (
    <div class="notice" role="status">
      <span>{pick ? `Moving pin ${comment.number}.` : `Go to where pin ${comment.number} belongs.`}</span>
      <Button kind="link" onClick={pick ? () => pick.finish() : pickPlace}>
        {pick ? "Go elsewhere first" : "Pick the place"}
      </Button>
      <IconButton name="close" label="Leave the pin where it was" onClick={endMove} />
    </div>
  );
}
