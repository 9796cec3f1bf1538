import { viewportBox } from "../anchor/tree.ts";
import type { Box } from "../review/anchor.ts";
import { MARK } from "./mark.ts";
import { openAssets } from "./picture/assets.ts";
import { copyViewport } from "./picture/copy.ts";
import { readPolicy } from "./picture/policy.ts";
import { survey } from "./picture/survey.ts";

export type Screenshot = { blob: Blob } | { reason: string };

interface Subject {
  element?: Element | null | undefined;
  /** What to mark, in the viewport's pixels. By default the element's box. */
  box?: Box | undefined;
  signal?: AbortSignal;
}

/** Agents scale larger pictures down anyway. */
const MAX_SIDE = 2_000;
/** Past this the page is mostly photographs, which JPEG suits. */
const MAX_PNG_BYTES = 1_000_000;
/** How long the copying may hold the main thread at a time. The reviewer is typing meanwhile. */
const SLICE_MS = 20;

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
function mark(pen: CanvasRenderingContext2D, { x, y, width, height }: Box) {
  const [left, top] = [Math.max(x - 4, 2), Math.max(y - 4, 2)];
  const [right, bottom] = [Math.min(x + width + 4, innerWidth - 2), Math.min(y + height + 4, innerHeight - 2)];
  if (right < left || bottom < top) return;
  pen.roundRect(left, top, right - left, bottom - top, 4);
  for (const [strokeStyle, lineWidth] of Object.entries({ "#fff": 5, [MARK]: 3 })) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
}

async function draw(svg: string, box?: Box): Promise<Blob | null> {
  const image = new Image();
  // Drawn from a blob's address, it could not be read back in Safari.
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(devicePixelRatio, 2, MAX_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(image.width * scale);
  canvas.height = Math.round(image.height * scale);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(scale, scale);
  pen.drawImage(image, 0, 0);
  if (box) mark(pen, box);
  const encode = (type: string) => new Promise<Blob | null>((done) => canvas.toBlob(done, type, 0.9));
  const png = await encode("image/png");
  return png && png.size > MAX_PNG_BYTES ? encode("image/jpeg") : png;
}

/** A picture of the viewport without the overlay or anything private, or the reason why there is none. */
export async function captureScreenshot({ element, box, signal }: Subject): Promise<Screenshot> {
  try {
    const marked = box ?? (element ? viewportBox(element) : undefined);
    const seen = survey(document);
    const policy = readPolicy();
    const svg = await copyViewport(seen, openAssets(policy), pacer(signal));
    if (!(await policy).dataImages) {
      return { reason: "This page's Content Security Policy forbids a screenshot: img-src has to allow data:." };
    }
    const blob = await draw(svg, marked);
    if (blob) return { blob };
  } catch {
    // The comment goes without a picture.
  }
  return { reason: "The browser could not draw this page." };
}
