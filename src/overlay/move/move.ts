import { batch } from "@preact/signals";
import { forget, remember } from "../../mock/tab-storage.ts";
import { attemptTimes } from "../../review/moved.ts";
import { startPicking } from "../pick/picker.ts";
import { picking, pickTaker } from "../pick/state.ts";
import type { PickTarget } from "../pick/target.ts";
import { commentsById } from "../state/comments.ts";
import { compose } from "../state/compose.ts";
import { discard } from "../state/discard.ts";
import { composing, draftOf, updateDraft } from "../state/drafts.ts";
import { announce, MOVING_KEY, movingId } from "../state/view.ts";
import { isWithheld, withholdAgain } from "./withheld.ts";

/** A new place is a draft with no words, so that all that protects a new comment protects it too. */
function draftPlace(target: PickTarget) {
  const comment = commentsById.peek().get(movingId.peek() ?? "");
  if (!comment) return;
  batch(() => {
    const draft = draftOf(compose(target, { wantsScreenshot: !isWithheld(comment) }));
    if (!draft) return;
    const { anchor, context } = withholdAgain(draft, comment);
    const earlierAttempts = attemptTimes(comment).length || undefined;
    updateDraft(draft.id, { moves: comment.id, anchor, context: { ...context, earlierAttempts } });
  });
}

/** Throws away the place that was picked, if there is one. */
export function dropPlace(): void {
  const draft = composing.peek();
  if (draft?.moves) discard(draft.id);
}

export function pickPlace(): void {
  dropPlace();
  startPicking();
  if (picking.peek())
    announce("Choose the pin's new place. Enter picks, and Escape lets you go to another page first.");
}

export function startMove(id: string): void {
  movingId.value = id;
  pickPlace();
}

export function endMove(): void {
  picking.peek()?.finish();
  movingId.value = undefined;
}

// Undo brings a discarded place back, and with it a move that was given up.
composing.subscribe((draft) => {
  if (draft?.moves) movingId.value = draft.moves;
});

movingId.subscribe((id) => {
  pickTaker.value = id ? draftPlace : undefined;
  if (id) return remember(MOVING_KEY, id);
  forget(MOVING_KEY);
  dropPlace();
});
