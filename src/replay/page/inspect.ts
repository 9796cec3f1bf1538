import { locateAnchor } from "../../anchor/locate.ts";
import { locateRegion } from "../../anchor/region.ts";
import { locateRange } from "../../anchor/selection.ts";
import { head, visibleText } from "../../anchor/text.ts";
import { viewportBox } from "../../anchor/tree.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import { MARK } from "../../capture/mark.ts";
import { stylesOf } from "../../capture/styles.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import { coverPrivateParts } from "./cover.ts";
import { eventually } from "./wait.ts";

export interface InspectedElement {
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

const TEXT_CHARS = 200;
/** Sizes are rounded to whole pixels, so content can seem this much larger than a box that it fits. */
const ROUNDING_PX = 1;
/** How far glyphs may reach past a tight line, as a share of the font's size. */
const GLYPH_OVERHANG = 0.6;

const MOVE_EVENTS = [
  "pointermove",
  "pointerover",
  "pointerout",
  "pointerenter",
  "pointerleave",
  "mousemove",
  "mouseover",
  "mouseout",
  "mouseenter",
  "mouseleave",
];

type Style = Partial<CSSStyleDeclaration>;

const MARK_STYLE: Style = {
  borderRadius: "2px",
  outline: `3px solid ${MARK}`,
  outlineOffset: "2px",
  boxShadow: "0 0 0 6px #fff",
};

/** Draws over the page from the top layer, which is above any dialog, and moves nothing. */
function paint({ x, y, width, height }: Box, style: Style): void {
  const patch = document.createElement("maple-mark");
  patch.popover = "manual";
  Object.assign(patch.style, {
    all: "initial",
    position: "fixed",
    pointerEvents: "none",
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
    ...style,
  });
  document.documentElement.append(patch);
  patch.showPopover();
}

function measure(element: Element, confidence: number): InspectedElement {
  const round = (pixels: number) => Math.round(pixels * 10) / 10;
  const { x, y, width, height } = viewportBox(element);
  const overflow = { x: element.scrollWidth - element.clientWidth, y: element.scrollHeight - element.clientHeight };
  const { overflowY, fontSize } = getComputedStyle(element);
  // Glyphs reach past a tight line, which is a flaw only where they are cut off.
  const leeway = overflowY === "visible" ? Number.parseFloat(fontSize) * GLYPH_OVERHANG : ROUNDING_PX;
  return {
    confidence,
    source: placeOfElement(element)?.source,
    text: head(visibleText(element, TEXT_CHARS), TEXT_CHARS),
    box: { x: round(x), y: round(y), width: round(width), height: round(height) },
    styles: stylesOf(element),
    overflow: overflow.x > ROUNDING_PX || overflow.y > leeway ? overflow : undefined,
  };
}

/** Waits for the comment's element, scrolls to it and returns its middle. The page then hears no pointer movement. */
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
  // The page did not hear the pointer move while the reviewer was picking either. So `:hover` applies, but no script
  // opens or closes a tooltip.
  for (const type of MOVE_EVENTS) {
    addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
  }
  const { x, y, width, height } = viewportBox(match.element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Measures the element, and readies the page for its picture: the element marked, and private parts covered. */
export function inspect(anchor: Anchor | undefined): { seen?: InspectedElement; asksPassword: boolean } {
  const match = anchor && locateAnchor(anchor, document);
  coverPrivateParts();
  const asksPassword = !!document.querySelector("input[type=password]");
  if (!anchor || !match) return { asksPassword };

  const { element, confidence } = match;
  const range = anchor.selection && locateRange(anchor, element);
  const marked = range ? viewportBox(element, range) : locateRegion(anchor, element);
  paint(marked, MARK_STYLE);
  return { seen: measure(element, confidence), asksPassword };
}
