import { hasSameWords, MIN_CHART_WIDTH_PX } from "../../anchor/drawn.ts";
import { pageBoxOf } from "../../anchor/fingerprint.ts";
import type { LocatedElement } from "../../anchor/locate.ts";
import { pageOf } from "../../anchor/page.ts";
import { holdersOf } from "../../anchor/page-index.ts";
import { readFingerprint } from "../../anchor/read-fingerprint.ts";
import { select } from "../../anchor/select.ts";
import type { Anchor } from "../../review/anchor.ts";
import { nextFrame } from "./wait.ts";

/** As a share of a shape's size, and in pixels for a dot. */
const MAX_MISFIT = { share: 0.15, px: 3 };
/** The shape is right in all but its height on the page, so the match is good and not certain. */
const MOVED_CONFIDENCE = 0.85;
const SAMPLE_PX = 48;

const isChart = (element: Element) => element.clientWidth > MIN_CHART_WIDTH_PX;

/** The chart that a selector leads into. Its last steps are positions, which the pointer changes, so they may miss. */
function chartAt(selector: string): Element | undefined {
  for (const steps = selector.split(" > "); steps.length > 0; steps.pop()) {
    const [element, another] = select(steps.join(" > "), document);
    if (!element || another) continue;
    const chart = element.closest("svg, canvas");
    return chart && isChart(chart) ? chart : undefined;
  }
  return undefined;
}

/** The one shape in the anchor's chart that has its size and its distance from the left, after the chart moved up or down. */
export function shapeInMovedChart(anchor: Anchor): LocatedElement | undefined {
  const fingerprint = readFingerprint(anchor.fingerprint);
  const chart = fingerprint && chartAt(anchor.selector ?? "");
  if (!fingerprint || !chart) return undefined;
  const { facets, box } = fingerprint;
  const page = pageOf(document);
  const isNear = (a: number, b: number, size: number) => Math.abs(a - b) <= size * MAX_MISFIT.share + MAX_MISFIT.px;
  const fitting = holdersOf(page, "tag", facets.tag[0] ?? 0).filter(({ element, facets: now }) => {
    // A chart's own labels are enough, whatever tooltips stood around it.
    const hasSameLabels = element === chart && now.text.length > 0 && now.text[0] === facets.text[0];
    if (!chart.contains(element) || !(hasSameLabels || hasSameWords(now, facets))) return false;
    const { x, width, height } = pageBoxOf(page, element);
    const isSameSize = isNear(width, box.width, box.width) && isNear(height, box.height, box.height);
    return isSameSize && isNear(x, box.x, box.width);
  });
  // The dots of several lines lie above each other, and differ in their colours.
  const shared = fitting.map(({ facets: now }) => now.traits.filter((trait) => facets.traits.includes(trait)).length);
  const [best, tied] = fitting.filter((_, index) => shared[index] === Math.max(...shared));
  return best && !tied ? { element: best.element, confidence: MOVED_CONFIDENCE } : undefined;
}

function lookOf(chart: Element): string {
  if (chart.localName === "svg") return chart.innerHTML;
  try {
    const pen = new OffscreenCanvas(SAMPLE_PX, SAMPLE_PX).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(chart as HTMLCanvasElement, 0, 0, SAMPLE_PX, SAMPLE_PX);
    return pen.getImageData(0, 0, SAMPLE_PX, SAMPLE_PX).data.join();
  } catch {
    // A canvas with another origin's image cannot be read.
    return "";
  }
}

/** Whether a script is animating the chart that the element is, is in, or only wraps. The browser knows of no such animation. */
export async function isChartMoving(element: Element): Promise<boolean> {
  const around = element.closest("svg, canvas");
  const fillsElement = (chart: Element) => chart.clientHeight > element.clientHeight / 2;
  const charts = (around ? [around] : [...element.querySelectorAll("svg, canvas")].filter(fillsElement)).filter(
    isChart,
  );
  if (charts.length === 0) return false;
  const before = charts.map(lookOf).join();
  await nextFrame();
  await nextFrame();
  return charts.map(lookOf).join() !== before;
}
