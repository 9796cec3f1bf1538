import { swallow } from "../launcher/shield.ts";
import { elementUnder, holds, type Point, pointOf } from "./hit.ts";
import { takeSelection } from "./selected.ts";
import { candidate, dragged, mode, type Picking } from "./state.ts";
import { elementTarget, rangeTarget, regionTarget } from "./target.ts";

/** A hand moves a little during a click. */
const DRAG_FROM_PX = 8;

export function finishWithSelection({ elements, finish }: Picking): boolean {
  const range = takeSelection(elements);
  if (range) finish(rangeTarget(range));
  return !!range;
}

/** Turns the pointer's events into a pick: a click is an element, a drag a region, or in its own mode some text. */
export function followPointer(picking: Picking): (event: PointerEvent) => void {
  let pressed: Point | undefined;
  let under: Element | undefined;
  let last: Point | undefined;

  function aim(event: PointerEvent) {
    const point = pointOf(event);
    // What the keys chose stands until the pointer really moves.
    if (candidate.peek() !== under && last && holds({ x: last.x - 3, y: last.y - 3, width: 6, height: 6 }, point))
      return;
    last = point;
    candidate.value = under = elementUnder(event, picking.untouchable);
  }

  function drag(from: Point, { x, y }: Point) {
    const [width, height] = [Math.abs(x - from.x), Math.abs(y - from.y)];
    if (dragged.peek() || Math.max(width, height) > DRAG_FROM_PX) {
      dragged.value = { x: Math.min(x, from.x), y: Math.min(y, from.y), width, height };
    }
  }

  function release(event: PointerEvent) {
    const box = dragged.peek();
    dragged.value = pressed = undefined;
    if (box) return picking.finish(regionTarget(box));
    aim(event);
    const element = candidate.peek();
    if (element) picking.finish(elementTarget(element));
  }

  return (event) => {
    const { type, button, pointerType } = event;
    const selecting = mode.peek() === "text";
    // Scrolling stays the browser's job, and so does selecting.
    const native = selecting ? /down|up|touch|menu/ : /touch(start|move)/;
    if (native.test(type) || /move|over|out|enter|leave/.test(type)) event.stopImmediatePropagation();
    else swallow(event);

    if (selecting) {
      // A finger goes on to adjust the selection's handles.
      if (type === "pointerup" && pointerType !== "touch") finishWithSelection(picking);
    } else if (type === "pointerdown" && !button) pressed = pointOf(event);
    else if (type === "pointerup" && !button) release(event);
    else if (type === "click" && !event.detail) {
      // A screen reader clicks with no pointer.
      picking.finish(elementTarget(event.composedPath()[0] as Element));
    } else if (/pointer(move|over)/.test(type)) {
      if (!event.buttons) dragged.value = pressed = undefined;
      if (pressed && (pointerType !== "touch" || mode.peek() === "region")) drag(pressed, pointOf(event));
      else if (pointerType !== "touch") aim(event);
    }
  };
}
