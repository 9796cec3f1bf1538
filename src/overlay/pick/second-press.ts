import { PRESS_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";

/** What Windows and macOS allow between the clicks of a double click, by default. */
const DOUBLE_PRESS_MS = 500;
/** A finger does not come down twice on the same pixel. */
const DOUBLE_PRESS_PX = 16;
const DROPPED_EVENTS = [...PRESS_EVENTS, "touchend", "click", "dblclick"];

/** The latest event of the last press, if that press was Maple's. */
let taken: PointerEvent | undefined;
let takenButton: Element | null | undefined;
let isDropping = false;

// Each frame has its own clock and its own pixels.
const follows = (first: PointerEvent, second: PointerEvent) =>
  first.view === second.view &&
  second.timeStamp - first.timeStamp < DOUBLE_PRESS_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_PRESS_PX;

/**
 * The first click of a double click ends a pick or closes a card, so the second would land on the app. Or it removes a
 * step or a picture, and the second would land on the button that has moved there, such as Send. This drops
 * that second press, and says whether it did so with this event.
 */
export function dropSecondPress(event: Event, isForMaple: boolean): boolean {
  const press = event as PointerEvent;
  if (!event.isTrusted) return false;
  // A click with no count comes from a key or a screen reader.
  if (event.type === "keydown" || (event.type === "click" && press.detail === 0)) {
    taken = undefined;
    isDropping = false;
  } else if (event.type === "pointerdown") {
    const button = (event.composedPath()[0] as Element).closest?.(".composer button");
    const isOtherButton = !!button && !!takenButton && button !== takenButton;
    isDropping = (!isForMaple || isOtherButton) && taken !== undefined && follows(taken, press);
    takenButton = button;
    taken = isForMaple || isDropping ? press : undefined;
  } else if (event.type === "pointerup" && taken) {
    taken = press;
  }
  if (!isDropping) return false;
  // A listener for the start of a touch is passive, and may not cancel it.
  if (event.type === "touchstart") event.stopImmediatePropagation();
  else if (DROPPED_EVENTS.includes(event.type)) swallow(event);
  return event.cancelBubble;
}
