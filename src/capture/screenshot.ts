import { learnSecrets } from "../anchor/private.ts";
import { viewportBox } from "../anchor/tree.ts";
import type { Box } from "../review/anchor.ts";
import type { HatchedArea } from "../review/context.ts";
import { pngOf } from "./encoding.ts";
import { MARK } from "./mark.ts";
import { copyViewport } from "./picture/copy.ts";
import { isWebKit } from "./picture/engine.ts";
import { imageOf } from "./picture/image.ts";
import { readPolicy } from "./picture/policy.ts";
import { survey } from "./picture/survey.ts";

export type Screenshot = { blob: Blob; hatched: HatchedArea[] } | { reason: string };

interface ScreenshotOptions {
  element?: Element | null | undefined;
  /** What to mark, in the viewport's pixels. By default the element's box. */
  box?: Box | undefined;
  signal?: AbortSignal;
}

/** Agents scale larger pictures down anyway. */
const MAX_SIDE = 2_000;
/** How long the copying may hold the main thread at a time. The reviewer is typing meanwhile. */
const SLICE_MS = 20;
const MAX_PIXEL_RATIO = 2;
const RING_GAP_PX = 4;
const RING_RADIUS_PX = 4;
const RING_WIDTH_PX = 3;
/** The ring stays this far inside the viewport, so that all of its width shows. */
const RING_MARGIN_PX = 2;

/** Gives a function to await often. It lets the page run whenever the work has used up its slice. */
function pacer(signal?: AbortSignal) {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    since = performance.now();
  };
}

/** A ring just outside the box, so that it hides nothing of the element, with a white edge to show on any colour. */
function drawRing(pen: CanvasRenderingContext2D, { x, y, width, height }: Box) {
  const left = Math.max(x - RING_GAP_PX, RING_MARGIN_PX);
  const top = Math.max(y - RING_GAP_PX, RING_MARGIN_PX);
  const right = Math.min(x + width + RING_GAP_PX, innerWidth - RING_MARGIN_PX);
  const bottom = Math.min(y + height + RING_GAP_PX, innerHeight - RING_MARGIN_PX);
  if (right < left || bottom < top) return;
  pen.roundRect(left, top, right - left, bottom - top, RING_RADIUS_PX);
  pen.strokeStyle = "#fff";
  pen.lineWidth = RING_WIDTH_PX + 2;
  pen.stroke();
  pen.strokeStyle = MARK;
  pen.lineWidth = RING_WIDTH_PX;
  pen.stroke();
}

async function draw(image: HTMLImageElement, width: number, height: number, box?: Box) {
  const scale = Math.min(devicePixelRatio, MAX_PIXEL_RATIO, MAX_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(scale, scale);
  // WebKit misplaces every shadow of an SVG that it draws on a canvas with a scale. Chromium would taint a bitmap.
  const size = { resizeWidth: canvas.width, resizeHeight: Math.round(image.height * scale) };
  pen.drawImage(isWebKit() ? await createImageBitmap(image, size) : image, 0, 0, width, image.height);
  if (box) drawRing(pen, box);
  return pngOf(canvas);
}

/** A picture of the viewport without the overlay or anything private, or the reason why there is none. */
export async function captureScreenshot({ element, box, signal }: ScreenshotOptions): Promise<Screenshot> {
  try {
    const marked = box ?? (element ? viewportBox(element) : undefined);
    learnSecrets();
    const seen = survey(document);
    const policy = readPolicy();
    const { innerWidth: width, innerHeight: height } = window;
    const { markup, hatched } = await copyViewport(seen, policy, pacer(signal));
    if (!(await policy).dataImages) {
      return { reason: "This page's Content Security Policy forbids a screenshot: img-src has to allow data:." };
    }
    const blob = await draw(await imageOf(markup, width, height), width, height, marked);
    if (blob) return { blob, hatched };
  } catch {
    // The comment goes without a picture.
  }
  return { reason: "The browser could not draw this page." };
}
