import { locateRegion } from "../../anchor/region.ts";
import { parentOf, viewportBox } from "../../anchor/tree.ts";
import type { Box } from "../../review/anchor.ts";
import { isVisible, topAt } from "../pick/hit.ts";
import type { Found, Place } from "./places.ts";

export const PIN_PX = 28;

/** An element and what it is laid out in, innermost first. */
export function lineage(element: Element | null | undefined): Element[] {
  const all = [];
  for (let at = element; at; at = at.assignedSlot ?? parentOf(at)) all.push(at);
  return all;
}

function clipsOf(element: Element): Element[] {
  let escaping = "";
  return lineage(element).filter((ancestor, depth) => {
    const { position, overflow, transform } = getComputedStyle(ancestor);
    const isFrame = ancestor.localName === "iframe";
    // What is positioned escapes its ancestors' overflow, up to the one that it is positioned in.
    const contains = !escaping || isFrame || transform !== "none" || (escaping === "absolute" && position !== "static");
    if (!contains || (escaping === "top" && !isFrame)) return false;
    escaping = ancestor.matches(":modal,:popover-open") ? "top" : /absolute|fixed/.test(position) ? position : "";
    return depth > 0 && (isFrame || (overflow !== "visible" && !ancestor.matches("html,body")));
  });
}

function overlap(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** A heading's box spans the page, and its pin belongs where its words end. */
function contentRight({ element, anchor, range }: Found, boxRight: number): number {
  if (range || anchor.region || element.firstElementChild || !element.firstChild) return boxRight;
  const words = new Range();
  words.selectNodeContents(element);
  const { x, width } = viewportBox(element, words);
  return width && boxRight - x - width > PIN_PX ? x + width + 2 : boxRight;
}

export function measure(subject: Found, screen: Box): Place | null {
  const { element, anchor, range, doubtful } = subject;
  if (!element.isConnected) return null;
  let box = overlap(range?.collapsed === false ? viewportBox(element, range) : locateRegion(anchor, element), screen);
  const shows = () => box.width >= 0 && box.height >= 0 && box.width + box.height > 0;
  if (shows()) for (const clip of (subject.clips ??= clipsOf(element))) box = overlap(box, viewportBox(clip));
  if (!shows() || !isVisible(element)) return { doubtful };
  const x = Math.min(contentRight(subject, box.x + box.width - 4), screen.width - PIN_PX - 2);
  return { box, tip: { x, y: Math.max(box.y + 4, PIN_PX + 2) }, doubtful };
}

/** Whether something that floats over the page, and does not hold the element, hides the middle of its box. */
export function isCovered({ element }: Found, { x, y, width, height }: Box): boolean {
  const own = lineage(element);
  return lineage(topAt(document, { x: x + width / 2, y: y + height / 2 })).some(
    (above, _, all) =>
      !all.includes(element) && !own.includes(above) && /fixed|sticky/.test(getComputedStyle(above).position),
  );
}
