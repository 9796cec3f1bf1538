import { CLICK_EVENTS, PRESS_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";
import { composing } from "../state/drafts.ts";
import { loadElements, withElements } from "../suggest/load-elements.ts";

/** Whether the press that is under way is Maple's, whatever becomes of the key before it ends. */
let isTaken = false;
let isMeasuring = false;

/** While a comment is written, Shift+click adds an element to it, and Alt measures the distance to one. */
export function offerToComposer(event: Event, ours: boolean): void {
  const { type, shiftKey, altKey, key, detail } = event as PointerEvent & KeyboardEvent;
  const draft = composing.peek();
  const isOnPage = !!draft && !draft.moves && !ours;
  if (type === "pointerdown") isTaken = isOnPage && (shiftKey || altKey);
  // A click with no count comes from a key or a screen reader.
  if (isTaken && (PRESS_EVENTS.includes(type) || (CLICK_EVENTS.includes(type) && detail))) swallow(event);
  if (isTaken && type === "pointerdown") withElements(({ addPressed }) => addPressed(event as PointerEvent));
  isMeasuring ||= altKey && ((isOnPage && type === "pointermove") || (!!draft && key === "Alt"));
  if (!isMeasuring) return;
  loadElements()
    .then(({ followAlt }) => followAlt(event, ours))
    .catch(() => false)
    .then((goesOn) => {
      isMeasuring = goesOn;
    });
}
