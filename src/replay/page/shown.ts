import { childrenOf, parentOf, viewportBox } from "../../anchor/tree.ts";
import type { Box } from "../../review/anchor.ts";

const styleOf = (element: Element) => (element.ownerDocument.defaultView ?? window).getComputedStyle(element);

function contentBox(element: Element): Box {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return viewportBox(element, range);
}

/** The element's box, or that of its content where it has none of its own. */
export function drawnBox(element: Element): Box {
  return styleOf(element).display === "contents" ? contentBox(element) : viewportBox(element);
}

/** The parent that an element is drawn in, which is its slot if it has one. */
const drawnIn = (element: Element) => element.assignedSlot ?? parentOf(element);

/** Whether an element keeps all that is in it from being seen. */
function hidesContent(element: Element): boolean {
  const { display, opacity, overflowX, overflowY } = styleOf(element);
  if (display === "none") return true;
  if (display === "contents") return false;
  // A transparent field or link without words lies over what it is for, and is what a click there picks.
  if (opacity === "0" && (element.childElementCount > 0 || element.textContent?.trim())) return true;
  // The overflow of these two is the window's.
  if (element.matches("html, body") || display === "inline" || element.childNodes.length === 0) return false;
  const { width, height } = element.getBoundingClientRect();
  return (width === 0 && overflowX !== "visible") || (height === 0 && overflowY !== "visible");
}

/** The outermost element that keeps this one from being seen, which may be itself. */
export function hiderOf(element: Element): Element | undefined {
  let hider: Element | undefined;
  let isInvisible = styleOf(element).visibility !== "visible";
  // Something out of the flow can show although a parent is folded to nothing.
  let escapesClip = false;
  for (let at: Element | null = element; at; at = drawnIn(at)) {
    const { visibility, display, opacity, position } = styleOf(at);
    isInvisible &&= visibility !== "visible";
    if (position !== "static" && escapesClip) escapesClip = !isPositionedIn(element, at);
    const hides = escapesClip ? display === "none" || opacity === "0" : hidesContent(at);
    if (isInvisible || hides) hider = at;
    escapesClip ||= position === "fixed" || position === "absolute";
  }
  // The browser also knows of a closed <details>, and of an element that no slot takes.
  const isSkipped = styleOf(element).display !== "contents" && !element.checkVisibility();
  return hider ?? (isSkipped ? (parentOf(element) ?? element) : undefined);
}

/** Whether a positioned ancestor clips the element, which it does unless something between them is fixed. */
function isPositionedIn(element: Element, ancestor: Element): boolean {
  for (let at: Element | null = element; at && at !== ancestor; at = drawnIn(at)) {
    if (styleOf(at).position === "fixed") return false;
  }
  return true;
}

/** Whether an element lacks a width or a height that it had, and nothing in it takes up room either. */
export function isCollapsed(element: Element, then: Box | undefined): boolean {
  const isFlat = ({ width, height }: Box) =>
    then ? (then.width >= 1 && width === 0) || (then.height >= 1 && height === 0) : width === 0 && height === 0;
  const takesRoom = (part: Element): boolean => !isFlat(viewportBox(part)) || childrenOf(part).some(takesRoom);
  return !takesRoom(element) && isFlat(contentBox(element));
}
