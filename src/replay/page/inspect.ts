import { followRegion, locateRegion } from "../../anchor/follow-region.ts";
import { locateRange } from "../../anchor/locate-range.ts";
import { head, visibleText } from "../../anchor/text.ts";
import { viewportBox } from "../../anchor/tree.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import { stylesOf } from "../../capture/styles.ts";
import type { Box } from "../../review/anchor.ts";
import { coverPrivateParts } from "./cover.ts";
import { drawMark } from "./mark.ts";
import { drawnBox } from "./shown.ts";
import { locateSubject, type Subject } from "./subject.ts";

export interface InspectedElement {
  confidence: number;
  source?: string | undefined;
  text: string;
  box: Box;
  styles: Record<string, string>;
  /** By how many pixels the content is wider or taller than the element, where it is. */
  overflow?: { x: number; y: number } | undefined;
}

const TEXT_CHARS = 200;
/** Sizes are rounded to whole pixels, so content can seem this much larger than a box that it fits. */
const ROUNDING_PX = 1;
/** How far glyphs may reach past a tight line, as a share of the font's size. */
const GLYPH_OVERHANG = 0.6;

function measure(element: Element, confidence: number): InspectedElement {
  const round = (pixels: number) => Math.round(pixels * 10) / 10;
  const { x, y, width, height } = drawnBox(element);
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

/** Measures the element, and readies the page for its picture: the element marked, and private parts covered. */
export function inspect(subject: Subject | undefined): { seen?: InspectedElement; asksPassword: boolean } {
  const match = subject && locateSubject(subject);
  coverPrivateParts();
  const asksPassword = !!document.querySelector("input[type=password]");
  if (!subject || !match) return { asksPassword };

  const { anchor } = subject;
  const { element, confidence } = match;
  const range = anchor.selection && locateRange(anchor, element);
  const followed = match.region && followRegion(anchor, match.region);
  const whole = followed?.box ?? (anchor.region ? locateRegion(anchor, element) : drawnBox(element));
  drawMark(range ? viewportBox(element, range) : whole);
  return { seen: measure(element, confidence), asksPassword };
}
