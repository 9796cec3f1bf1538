import { locateAnchor } from "../../anchor/locate.ts";
import { startsPrivate } from "../../anchor/private.ts";
import { locateRegion } from "../../anchor/region.ts";
import { locateRange } from "../../anchor/selection.ts";
import { head, visibleText } from "../../anchor/text.ts";
import { childrenOf, viewportBox } from "../../anchor/tree.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import { MARK } from "../../capture/mark.ts";
import { stylesOf } from "../../capture/styles.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import { eventually } from "./wait.ts";

export interface Seen {
  confidence: number;
  source?: string | undefined;
  text: string;
  box: Box;
  styles: Record<string, string>;
  /** By how many pixels the content is wider or taller than the element, where it is. */
  overflow?: { x: number; y: number } | undefined;
}

interface PictureSubject {
  /** Undefined for a comment on the whole page. */
  anchor: Anchor | undefined;
  scroll: { x: number; y: number } | undefined;
  timeoutMs: number;
}

/** Draws over the page from the top layer, which is above any dialog, and moves nothing. */
function paint({ x, y, width, height }: Box, style: string): void {
  const patch = document.createElement("maple-mark");
  patch.popover = "manual";
  patch.style.cssText = `all:initial;position:fixed;pointer-events:none;left:${x}px;top:${y}px;width:${width}px;height:${height}px;${style}`;
  document.documentElement.append(patch);
  patch.showPopover();
}

function privateParts(element: Element): Element[] {
  return startsPrivate(element) ? [element] : childrenOf(element).flatMap(privateParts);
}

function measure(element: Element, confidence: number): Seen {
  const round = (pixels: number) => Math.round(pixels * 10) / 10;
  const { x, y, width, height } = viewportBox(element);
  const overflow = { x: element.scrollWidth - element.clientWidth, y: element.scrollHeight - element.clientHeight };
  const { overflowY, fontSize } = getComputedStyle(element);
  // Glyphs reach past a tight line, which is a flaw only where they are cut off.
  const leeway = overflowY === "visible" ? Number.parseFloat(fontSize) * 0.6 : 1;
  return {
    confidence,
    source: placeOfElement(element)?.source,
    text: head(visibleText(element, 200), 200),
    box: { x: round(x), y: round(y), width: round(width), height: round(height) },
    styles: stylesOf(element),
    overflow: overflow.x > 1 || overflow.y > leeway ? overflow : undefined,
  };
}

/** Waits for the comment's element and scrolls to it. Gives its middle, and keeps the page from hearing of the pointer. */
export async function bringIntoView({
  anchor,
  scroll,
  timeoutMs,
}: PictureSubject): Promise<{ x: number; y: number } | undefined> {
  const match = anchor && (await eventually(() => locateAnchor(anchor, document), timeoutMs));
  if (scroll) scrollTo({ left: scroll.x, top: scroll.y, behavior: "instant" });
  if (!match) return undefined;
  const before = viewportBox(match.element);
  const isInView = before.y < innerHeight && before.y + before.height > 0;
  // An element taller than the window shows the part that the reviewer had scrolled to.
  if (before.height < innerHeight || !isInView) {
    match.element.scrollIntoView({ block: isInView ? "nearest" : "center", behavior: "instant" });
  }
  // As while the reviewer was picking: `:hover` applies, and no tooltip opens or closes.
  for (const type of ["move", "over", "out", "enter", "leave"].flatMap((end) => [`pointer${end}`, `mouse${end}`])) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
  }
  const { x, y, width, height } = viewportBox(match.element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Measures the element, and readies the page for its picture: the element marked, and private parts covered. */
export function inspect(anchor: Anchor | undefined): { seen?: Seen; asksPassword: boolean } {
  const match = anchor && locateAnchor(anchor, document);
  for (const part of privateParts(document.documentElement)) paint(viewportBox(part), "background:#888");
  const asksPassword = !!document.querySelector("input[type=password]");
  if (!anchor || !match) return { asksPassword };

  const { element, confidence } = match;
  const range = anchor.selection && locateRange(anchor, element);
  const marked = range ? viewportBox(element, range) : locateRegion(anchor, element);
  paint(marked, `border-radius:2px;outline:3px solid ${MARK};outline-offset:2px;box-shadow:0 0 0 6px #fff`);
  return { seen: measure(element, confidence), asksPassword };
}
