import { CLICK_EVENTS, PRESS_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";
import { shell } from "../state/shell.ts";
import { axisDistance, type Point } from "./geometry.ts";
import { pointOf } from "./hit.ts";
import { picking } from "./state.ts";

// The first click of a double click ends a pick, closes a card or moves a button. The second would then land on the app,
// or on whatever has slid under the pointer. This is the one place that drops it, for everything that Maple shows.

/** What Windows and macOS allow between the clicks of a double click, by default. */
const DOUBLE_PRESS_MS = 500;
/** A finger does not come down twice on the same pixel. */
const DOUBLE_PRESS_PX = 16;
const DROPPED_EVENTS = [...PRESS_EVENTS, ...CLICK_EVENTS, "touchend"];
const BUTTON = "button,summary";
/** Undo, Widen and steppers are meant to be pressed several times in a row. */
const REPEATABLE = ":has(>[data-icon=undo],>[data-icon=up]),.repeats";

interface Press extends Point {
  /** When it ended, or when its control went away, which after a slow request is much later. */
  atMs: number;
  control: Element | undefined;
}

/** The last press, if it was Maple's. */
let last: Press | undefined;
/** Whether the press that is under way would do harm as the second of a double click. */
let mustBeSingle = false;
let isDropping = false;
let departure: MutationObserver | undefined;

/** Each frame has a clock of its own. */
const timeOf = ({ timeStamp, view }: PointerEvent) =>
  timeStamp + (view && view !== window ? performance.now() - view.performance.now() : 0);

/**
 * Maple cannot listen in every frame, so for a moment a patch lies over the page where the last press was. Once the
 * pressed control has gone, it lies over what has taken its place too.
 */
export function coverLastPress(): void {
  if (!last) return;
  const patch = document.createElement("div");
  patch.className = "patch";
  patch.style.cssText = `left: ${last.x}px; top: ${last.y}px; z-index: ${last.control?.isConnected ? 0 : 9}`;
  shell.dock.before(patch);
  setTimeout(() => patch.remove(), DOUBLE_PRESS_MS);
}

/** A pick ends at pointerup, but the browser goes on to send the rest of the click, which the app must not get. */
export function dropRestOfPress(): void {
  isDropping = true;
}

function remember(event: PointerEvent, control: Element | undefined) {
  const press = { ...pointOf(event), atMs: timeOf(event), control };
  last = press;
  if (!control) return;
  coverLastPress();
  departure?.disconnect();
  departure = new MutationObserver(() => {
    if (control.isConnected) return;
    departure?.disconnect();
    if (last !== press) return;
    press.atMs = performance.now();
    coverLastPress();
  });
  if (control.isConnected) departure.observe(shell.root, { childList: true, subtree: true });
}

/** Drops the second press of a double click, and any after it. Says whether it did so with this event. */
export function dropSecondPress(event: Event, ours: boolean): boolean {
  const press = event as PointerEvent;
  const { type, detail: clickCount } = press;
  if (!event.isTrusted) return false;
  const target = event.composedPath()[0] as Element;
  const control = ours ? (target.closest(BUTTON) ?? target) : undefined;
  // A click with no count comes from a key or a screen reader.
  if (type === "keydown" || (type === "click" && !clickCount)) {
    last = undefined;
    isDropping = false;
  } else if (type === "pointerdown") {
    // The picker takes any press on the page, so to it the whole page is one control.
    const isElsewhere = !!last && (control !== last.control || !(ours || picking.peek()));
    mustBeSingle = isElsewhere || (!!control?.matches(BUTTON) && !control.matches(REPEATABLE));
    const follows =
      !!last && timeOf(press) - last.atMs < DOUBLE_PRESS_MS && axisDistance(last, pointOf(press)) < DOUBLE_PRESS_PX;
    // Safari does not count a finger's taps.
    isDropping = follows && (press.pointerType === "mouse" ? isElsewhere : mustBeSingle);
  } else if (type === "mousedown") {
    // The count follows the system's own setting, which may allow more time. Only this event has it.
    isDropping = (isDropping && !!last) || (mustBeSingle && clickCount > 1);
  } else if (type === "pointerup") {
    // A press that was dropped has pressed nothing, so the one after it is compared with the first again.
    if (isDropping && last) remember(press, last.control);
    else if (ours || picking.peek()) remember(press, control);
    else last = undefined;
  }
  // A control of Maple's that has heard a press begin must hear it end, or it would go on dragging.
  if (!isDropping || (ours && type === "pointerup")) return false;
  // A listener for the start of a touch is passive, and may not cancel it. Nor can the end of a drag be cancelled.
  if (type === "touchstart" || (type === "touchend" && !event.cancelable)) event.stopImmediatePropagation();
  else if (DROPPED_EVENTS.includes(type)) swallow(event);
  return event.cancelBubble;
}
