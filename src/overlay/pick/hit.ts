import { isWithin } from "../../anchor/marked-private.ts";
import { isContent, viewportBox } from "../../anchor/tree.ts";
import { isVisible, showsContent } from "./elements.ts";
import type { Point } from "./geometry.ts";
import { boxContains } from "./geometry.ts";

const TRANSPARENT = "rgba(0, 0, 0, 0)";
/** A layer with no words that covers this much of the window is not meant, even where there is nothing under it. */
const VEIL_SHARE = 0.8;

/** Sets a style until the animation is cancelled, with no change to the DOM that the app could notice. */
export const override = (element: Element, style: Keyframe) => element.animate([style, style], { fill: "forwards" });

/** Where an event happened, in the top viewport's pixels. */
export function pointOf({ clientX, clientY, view }: PointerEvent): Point {
  // `viewportBox` adds the offsets of frames to any range's rectangle, so the point is passed as an empty one.
  const measured = { getBoundingClientRect: () => new DOMRect(clientX, clientY) } as Range;
  return viewportBox((view ?? window).document.documentElement, measured);
}

/** Whether a box is laid over others and shows nothing. */
function isBlank(element: Element, pseudoElement?: string): boolean {
  const { position, content, backgroundColor, backgroundImage } = getComputedStyle(element, pseudoElement);
  const isEmpty = pseudoElement ? content === '""' : !showsContent(element);
  return position === "absolute" && isEmpty && backgroundColor === TRANSPARENT && backgroundImage === "none";
}

/** Whether the point meets only the blank box by which a link takes the clicks on its whole card. */
function isStretched(element: Element, point: Point): boolean {
  if (boxContains(element.getBoundingClientRect(), point)) return !!element.closest("a") && isBlank(element);
  return isBlank(element, "::after") || isBlank(element, "::before");
}

export function topAt(root: Document | ShadowRoot, point: Point): Element | undefined {
  const element = root
    .elementsFromPoint(point.x, point.y)
    .find((hit) => isContent(hit) && hit.getRootNode() === root && !isStretched(hit, point));
  return (element?.shadowRoot && topAt(element.shadowRoot, point)) || element;
}

/** The elements that the browser's own hit test passes through. */
export const untouchableAmong = (elements: Element[]) =>
  elements.filter((element) => getComputedStyle(element).pointerEvents === "none" || element.closest("[inert]"));

/** Whether an element that takes no clicks is a layer that the reviewer looks through, such as a watermark or a tint. */
function isVeil(element: Element, beneath: Element | undefined): boolean {
  const drawing = element.closest("canvas,svg,img");
  if (!drawing && (showsContent(element) || element.textContent.trim())) return false;
  const { width, height } = (drawing ?? element).getBoundingClientRect();
  if (width * height > innerWidth * innerHeight * VEIL_SHARE) return true;
  // An icon is a part of its button.
  return !!beneath && showsContent(beneath) && !(drawing && beneath.contains(drawing));
}

/** Whether an ancestor, such as that of a folded section, cuts an element off at this point. */
const isClipped = (element: Element, point: Point) =>
  isWithin(
    element,
    (at) =>
      at.closest("body *") &&
      at.ownerDocument === element.ownerDocument &&
      getComputedStyle(at).overflow !== "visible" &&
      !boxContains(at.getBoundingClientRect(), point),
  );

/** What the reviewer sees under the pointer, whether or not it takes pointer events. */
export function elementUnder(event: PointerEvent, untouchable: Element[]): Element | undefined {
  const root = (event.view ?? window).document;
  const point = { x: event.clientX, y: event.clientY };
  const beneath = topAt(root, point);
  const candidates = untouchable.filter((element) => {
    const box = element.getBoundingClientRect();
    if (element.ownerDocument !== root || !boxContains(box, point) || !isVisible(element)) return false;
    // An empty layer over the page, such as the one that holds toasts, is not what was meant.
    const painted = getComputedStyle(element).backgroundColor !== TRANSPARENT && box.width < innerWidth;
    return (painted || showsContent(element) || element.closest("[inert]")) && !isVeil(element, beneath);
  });
  // Only the browser's hit test knows the stacking order, so the candidates take pointer events while it runs.
  const overrides = candidates.map((element) => override(element, { pointerEvents: "auto" }));
  const hit = candidates.length ? topAt(root, point) : beneath;
  for (const animation of overrides) animation.cancel();
  // What is inert, or refuses the pointer with `!important`, is still passed through, and is found by its box.
  const element = candidates.findLast((each) => hit?.contains(each) && !isClipped(each, point)) ?? hit;
  return element === root.documentElement ? root.body : element;
}
