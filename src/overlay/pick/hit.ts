import { childrenOf, isContent, viewportBox } from "../../anchor/tree.ts";
import type { Box } from "../../review/anchor.ts";

export interface Point {
  x: number;
  y: number;
}

export const holds = (box: Box | DOMRect, { x, y }: Point) =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

export const isVisible = (element: Element) =>
  element.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) !== false;

/** Every element of the page in reading order, through open shadow roots and same-origin frames. */
export function allElements(parent: Element = document.documentElement, found: Element[] = []): Element[] {
  for (const child of childrenOf(parent)) {
    found.push(child);
    allElements(child, found);
  }
  return found;
}

export const framesAmong = (elements: Element[]) =>
  elements.filter(({ localName }) => /^(iframe|embed|object)$/.test(localName)) as HTMLIFrameElement[];

/** Whether an element is something to look at in itself, and not only a box around other things. */
export const showsContent = (element: Element) =>
  element.matches("img,svg,canvas,video,iframe,embed,object,input,select,textarea,button") ||
  [...element.childNodes].some((node) => node.nodeType === 3 && node.nodeValue?.trim());

/** Sets a style until the animation is cancelled, with no change to the DOM that the app could notice. */
export const override = (element: Element, style: Keyframe) => element.animate([style, style], { fill: "forwards" });

/** Where an event happened, in the top viewport's pixels. */
export function pointOf({ clientX, clientY, view }: PointerEvent): Point {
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
    if (element.ownerDocument !== root || !holds(box, point) || !isVisible(element)) return false;
    // An empty layer over the page, such as the one that holds toasts, is not what was meant.
    const painted = getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)" && box.width < innerWidth;
    return painted || showsContent(element);
  });
  // Only the browser knows what lies on top of what.
  const overrides = candidates.map((element) => override(element, { pointerEvents: "auto" }));
  const hit = topAt(root, point);
  for (const animation of overrides) animation.cancel();
  const element = candidates.findLast((candidate) => hit?.contains(candidate)) ?? hit;
  return element === root.documentElement ? root.body : element;
}
