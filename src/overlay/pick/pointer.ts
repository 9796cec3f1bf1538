import { indexInSlices } from "../../anchor/page.ts";
import { MOVE_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";
import type { Point } from "./geometry.ts";
import { axisDistance, boxBetween, JITTER_PX } from "./geometry.ts";
import { elementUnder, pointOf } from "./hit.ts";
import { takeInput } from "./input.ts";
import { type ActivePick, candidate, dragged, mode } from "./state.ts";
import { elementTarget, regionTarget } from "./target.ts";

/** A hand moves a little during a click. */
const DRAG_FROM_PX = 8;

/** The page does not hear these events, but the browser still acts on them, and so scrolls. */
const UNCANCELLED_EVENTS = [...MOVE_EVENTS, "touchstart", "touchmove", "dragenter", "dragover"];

/** Turns the pointer's events into a pick: a click is an element, a drag a region, or in its own mode some text. */
export function followPointer(picking: ActivePick): (event: PointerEvent) => void {
  let pressed: Point | undefined;
  let under: Element | undefined;
  let last: Point | undefined;

  function aim(event: PointerEvent) {
    const point = pointOf(event);
    const chosenByKeys = candidate.peek() !== under;
    // A browser sends `pointerover` for a resting mouse too when the page changes, and WebKit even `pointermove`.
    const hasActed = event.type === "pointerup" || event.movementX || event.movementY;
    const rests = last ? axisDistance(last, point) <= JITTER_PX : !hasActed;
    if (chosenByKeys && rests) return;
    last = point;
    under = elementUnder(event, picking.untouchable);
    candidate.value = under;
  }

  function drag(from: Point, to: Point) {
    if (dragged.peek() || axisDistance(from, to) > DRAG_FROM_PX) dragged.value = boxBetween(from, to);
  }

  function endDrag() {
    pressed = undefined;
    dragged.value = undefined;
  }

  function move(event: PointerEvent) {
    if (!event.buttons) endDrag();
    // A finger that moves is scrolling, unless the reviewer has asked to pick a region.
    const isTouch = event.pointerType === "touch";
    if (pressed && (!isTouch || mode.peek() === "region")) drag(pressed, pointOf(event));
    else if (!isTouch && mode.peek() === "element") aim(event);
  }

  function release(event: PointerEvent) {
    const box = dragged.peek();
    endDrag();
    if (box) return picking.finish(regionTarget(box));
    aim(event);
    const element = candidate.peek();
    if (element) picking.finish(elementTarget(element));
  }

  return (event) => {
    const { type, button } = event;
    const isMainButton = !button;
    if (UNCANCELLED_EVENTS.includes(type)) event.stopImmediatePropagation();
    else swallow(event);

    if (mode.peek() === "text") {
      takeInput(event);
    } else if (type === "pointerdown" && isMainButton) {
      pressed = pointOf(event);
      // The page may have changed since picking began, and a click lasts long enough to catch up.
      indexInSlices(document);
    } else if (type === "pointerup" && isMainButton) {
      release(event);
    } else if (type === "click" && !event.detail) {
      // A screen reader clicks with no pointer.
      picking.finish(elementTarget(event.composedPath()[0] as Element));
    } else if (type === "pointermove" || type === "pointerover") {
      move(event);
    }
  };
}
