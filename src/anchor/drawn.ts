import type { Facets } from "./facets.ts";
import { type Fingerprint, pageBoxOf } from "./fingerprint.ts";
import { holdersOf, type PageIndex } from "./page-index.ts";

/** A narrower drawing is an icon, which belongs to its row and not to its place. */
export const MIN_CHART_WIDTH_PX = 150;
/** How far a shape may be off, as a share of its size. That allows for one that grew under the pointer. */
const MAX_MISFIT = 0.3;
/** Added to a size, so that a pixel's difference does not rule out a dot or a line. */
const SLACK_PX = 9;

/**
 * Whether a shape has the same text, and the same axis labels or card around it, which another card's picture has not.
 * The words of a tooltip may have been nearer then.
 */
export const hasSameWords = ({ text, around: [nearest] }: Facets, then: Facets) =>
  text[0] === then.text[0] && (!nearest || then.around.includes(nearest));

/**
 * The shape of a chart, or the chart itself, that is drawn where the fingerprint's was. Under the pointer, a chart
 * library recolours a shape, grows it, moves it to the end of its parent and adds a tooltip, so only its place is left.
 */
export function drawnInPlace(page: PageIndex, { facets, box }: Fingerprint) {
  let best: { element: Element; confidence: number } | undefined;
  for (const { element, facets: now } of holdersOf(page, "tag", facets.tag[0] ?? 0)) {
    if (!hasSameWords(now, facets)) continue;
    const isInChart = (element.closest("svg,canvas")?.clientWidth ?? 0) > MIN_CHART_WIDTH_PX;
    if (!isInChart) continue;
    const { x, y, width, height } = pageBoxOf(page, element);
    const across = Math.hypot(x - box.x, width - box.width) / (box.width + SLACK_PX);
    const down = Math.hypot(y - box.y, height - box.height) / (box.height + SLACK_PX);
    const confidence = 1 - Math.hypot(across, down);
    if (confidence > (best?.confidence ?? 1 - MAX_MISFIT)) best = { element, confidence };
  }
  return best;
}
