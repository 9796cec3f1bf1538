import { pixelsOf } from "../pixels.ts";

/** Enough for a loop that draws on only some frames. */
const MAX_FRAMES = 12;
/** A hidden tab has no frames. */
const MAX_FRAME_MS = 250;

const blankLike = ({ width, height }: HTMLCanvasElement) =>
  Object.assign(document.createElement("canvas"), { width, height });

/** Asks for a 2D context with options that cannot be read, which stops the browser from making one. */
function existingContext(canvas: HTMLCanvasElement) {
  const unreadable = new Proxy(
    {},
    {
      get() {
        throw new RangeError();
      },
    },
  );
  try {
    return canvas.getContext("2d", unreadable) ? "2d" : "other";
  } catch (error) {
    // A canvas that was handed to a worker throws an error of its own.
    return error instanceof RangeError ? "untold" : "other";
  }
}

/** Whether WebGL or WebGPU draws on a canvas. Giving it a context to find out would keep the app from its own. */
function isDrawnByGpu(canvas: HTMLCanvasElement): boolean {
  const known = document.createElement("canvas");
  known.getContext("2d");
  if (existingContext(known) === "2d") return existingContext(canvas) === "other";
  // Chromium reads the options in any case. There a canvas encodes unlike a new one only if it has a context.
  const encoded = (each: HTMLCanvasElement) => each.toDataURL("image/jpeg");
  return encoded(canvas) !== encoded(blankLike(canvas)) && !canvas.getContext("2d");
}

/**
 * What a canvas that has read as empty shows. WebGL's buffer is cleared once it is on the screen, so it can be read only
 * in the frame in which the app draws, after the app's own callback. Undefined if the app does not draw again.
 */
export async function pixelsOfEmptyCanvas(canvas: HTMLCanvasElement, shown: DOMRect): Promise<string | undefined> {
  if (!isDrawnByGpu(canvas)) return canvas.toDataURL();
  for (let frame = 0; frame < MAX_FRAMES; frame++) {
    const pixels = await new Promise<string | undefined>((resolve) => {
      canvas.ownerDocument.defaultView?.requestAnimationFrame(() => resolve(pixelsOf(canvas, shown)));
      setTimeout(resolve, MAX_FRAME_MS);
    });
    if (pixels) return pixels;
  }
  return undefined;
}
