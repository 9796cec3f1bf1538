import { isContent, viewportBox } from "../../anchor/tree.ts";
import { isVisible, showsContent } from "./elements.ts";
import type { Point } from "./geometry.ts";
import { boxContains } from "./geometry.ts";

const TRANSPARENT = "rgba(0, 0, 0, 0)";

/** Sets a style until the animation is cancelled, with no change to the DOM that the app could notice. */
export const override = (element: Element, style: Keyframe) => element.animate([style, style], { fill: "forwards" });

/** Where an event happened, in the top viewport's pixels. */
export function pointOf({ clientX, clientY, view }: PointerEvent): Point {
  // `viewportBox` adds the offsets of frames to any range's rectangle, so the point is passed as an empty one.
  const measured = { getBoundingClientRect: () => new DOMRect(clientX, clientY) } as Range;
  return viewportBox((view ?? window).document.documentElement, measured);
}

export function topAt(root: Document | ShadowRoot, { x, y }: Point): Element | undefined {
  const element = root.elementsFromPoint(x, y).find((hit) => isContent(hit) && hit.getRootNode() === root);
  return (element?.shadowRoot && topAt(element.shadowRoot, { x, y })) || element;
}

/** The elements that the browser's own hit test passes through. */
export const untouchableAmong = (elements: Element[]) =>
  elements.filter((element) => getComputedStyle(element).pointerEvents === "none");

/** What the reviewer sees under the pointer, whether or not it takes pointer events. */
export function elementUnder(event: PointerEvent, untouchable: Element[]): Element | undefined {
  const root = (event.view ?? window).document;
  const point = { x: event.clientX, y: event.clientY };
  const candidates = untouchable.filter((element) => {
    const box = element.getBoundingClientRect();
    if (element.ownerDocument !== root || !boxContains(box, point) || !isVisible(element)) return false;
    // An empty layer over the page, such as the one that holds toasts, is not what was meant.
    const painted = getComputedStyle(element).backgroundColor !== TRANSPARENT && box.width < innerWidth;
    return painted || showsContent(element);
  });
  // Only the browser's hit test knows the stacking order, so the candidates take pointer events while it runs.
  const overrides = candidates.map((element) => override(element, { pointerEvents: "auto" }));
  const hit = topAt(root, point);
  for (const animation of overrides) animation.cancel();
  const element = candidates.findLast((candidate) => hit?.contains(candidate)) ?? hit;
  return element === root.documentElement ? root.body : element;
}
