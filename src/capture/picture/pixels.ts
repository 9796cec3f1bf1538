export type Media = HTMLImageElement & HTMLVideoElement;

/** More than a screenshot can show of one image. */
const MAX_SIDE = 2_000;
/** A cleared buffer is transparent, or black if it has no alpha. */
const CLEARED = [0, 0xff000000];

function isCleared(pen: CanvasRenderingContext2D): boolean {
  const pixels = new Uint32Array(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer);
  return CLEARED.some((cleared) => pixels.every((pixel) => pixel === cleared));
}

/**
 * What an image, canvas or video shows now, from memory and with no request. Undefined if it has not loaded, or comes
 * from another origin that does not share it. Empty for a canvas that reads as cleared. `source` stands in for it.
 */
export function pixelsOf(element: Element, shown: DOMRect, source = element): string | undefined {
  const media = element as Media;
  const width = media.naturalWidth ?? media.videoWidth ?? media.width;
  const height = media.naturalHeight ?? media.videoHeight ?? media.height;
  // Protected video reads as black.
  if (!width || !height || media.mediaKeys) return undefined;
  const needed = Math.max(shown.width / width, shown.height / height) * devicePixelRatio;
  const keepsSize = /none|scale-down/.test(getComputedStyle(element).objectFit);
  const scale = Math.min(keepsSize ? 1 : needed, MAX_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  try {
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.drawImage(source as Media, 0, 0, canvas.width, canvas.height);
    return element.localName === "canvas" && isCleared(pen) ? "" : canvas.toDataURL();
  } catch {
    return undefined;
  }
}
