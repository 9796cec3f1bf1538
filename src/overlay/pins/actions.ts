import { closeComposer, draftOf, openDraft } from "../state/drafts.ts";
import { hoveredId, openThread } from "../state/view.ts";

/** Opens a draft in the composer, or a comment in its thread. */
export function openPin(id: string): void {
  if (draftOf(id)) {
    openDraft(id);
    openThread(undefined);
  } else {
    closeComposer();
    openThread(id);
  }
}

/** Event handlers that outline a comment's element while the pointer or the focus is on its pin or its entry. */
export function pointsAt(id: string | undefined) {
  function enter() {
    hoveredId.value = id;
  }
  function leave() {
    hoveredId.value = undefined;
  }
  // A closed thread hands the focus back to its pin, which says nothing to somebody who uses a pointer.
  function onFocus({ target }: Event) {
    if ((target as Element).matches(":focus-visible")) enter();
  }
  return { onPointerEnter: enter, onPointerLeave: leave, onFocus, onBlur: leave };
}
