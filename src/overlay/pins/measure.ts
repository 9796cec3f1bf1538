import { parentOf, viewportBox } from "../../anchor/tree.ts";
import type { Box } from "../../review/anchor.ts";
import { isVisible } from "../pick/elements.ts";
import { overlap } from "../pick/geometry.ts";
import { topAt } from "../pick/hit.ts";
import type { PinnedElement, PinPlace } from "./places.ts";

export const PIN_PX = 28;
/** How far inside its element's corner a pin's tip lies. */
const TIP_INSET_PX = 4;
/** The least room between a pin and the screen's edge, or the words that it follows. */
const PIN_GAP_PX = 2;

/** An element and what it is laid out in, innermost first. */
export function lineage(element: Element | null | undefined): Element[] {
  const all = [];
  for (let at = element; at; at = at.assignedSlot ?? parentOf(at)) all.push(at);
  return all;
}

type Positioning = "in-flow" | "absolute" | "fixed" | "top-layer";

function positioningOf(element: Element, { position }: CSSStyleDeclaration): Positioning {
  if (element.matches(":modal, :popover-open")) return "top-layer";
  return position === "absolute" || position === "fixed" ? position : "in-flow";
}

/** Whether an ancestor with this style is the containing block of a descendant that is positioned in this way. */
function contains({ position, transform }: CSSStyleDeclaration, descendant: Positioning): boolean {
  if (descendant === "in-flow") return true;
  if (descendant === "top-layer") return false;
  return transform !== "none" || (descendant === "absolute" && position !== "static");
}

/** The ancestors that cut an element off. A positioned element escapes those inside its containing block. */
function clipsOf(element: Element): Element[] {
  const clips = [];
  let positioning = positioningOf(element, getComputedStyle(element));
  for (const ancestor of lineage(element).slice(1)) {
    const style = getComputedStyle(ancestor);
    const isFrame = ancestor.localName === "iframe";
    if (!isFrame && !contains(style, positioning)) continue;
    positioning = positioningOf(ancestor, style);
    if (isFrame || (style.overflow !== "visible" && !ancestor.matches("html, body"))) clips.push(ancestor);
  }
  return clips;
}

/** A box with no width or no height still shows, as a rule does. */
const shows = ({ width, height }: Box) => width >= 0 && height >= 0 && width + height > 0;

/** A heading's box spans the page, and its pin belongs where its words end. */
function contentRight({ element, follow }: PinnedElement, boxRight: number): number {
  if (follow || element.firstElementChild || !element.firstChild) return boxRight;
  const words = new Range();
  words.selectNodeContents(element);
  const { x, width } = viewportBox(element, words);
  return width && boxRight - x - width > PIN_PX ? x + width + PIN_GAP_PX : boxRight;
}

export function measure(subject: PinnedElement, screen: Box): PinPlace | null {
  const followed = subject.follow?.();
  if (subject.follow && !followed) return null;
  if (followed && followed.element !== subject.element) {
    subject.element = followed.element;
    delete subject.clips;
  }
  const { element, doubtful } = subject;
  if (!element.isConnected) return null;
  let box = overlap(followed?.box ?? viewportBox(element), screen);
  if (!shows(box)) return { doubtful };
  subject.clips ??= clipsOf(element);
  for (const clip of subject.clips) box = overlap(box, viewportBox(clip));
  if (!shows(box) || !isVisible(element)) return { doubtful };
  const right = contentRight(subject, box.x + box.width - TIP_INSET_PX);
  const tip = {
    x: Math.min(right, screen.width - PIN_PX - PIN_GAP_PX),
    y: Math.max(box.y + TIP_INSET_PX, PIN_PX + PIN_GAP_PX),
  };
  return { box, tip, doubtful };
}

/** Whether something that floats over the page, and does not hold the element, hides the middle of its box. */
export function isCovered({ element }: PinnedElement, { x, y, width, height }: Box): boolean {
  const own = lineage(element);
  const onTop = lineage(topAt(document, { x: x + width / 2, y: y + height / 2 }));
  if (onTop.includes(element)) return false;
  const floats = (other: Element) => ["fixed", "sticky"].includes(getComputedStyle(other).position);
  return onTop.some((other) => !own.includes(other) && floats(other));
}
