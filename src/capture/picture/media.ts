type Media = HTMLImageElement & HTMLVideoElement;

/** More than a screenshot can show of one image. */
const MAX_SIDE = 2_000;

/**
 * What an image, canvas or video shows now, from memory and with no request. Undefined if it has not loaded, or comes
 * from another origin that does not share it.
 */
export function pixelsOf(element: Element, shown: DOMRect): string | undefined {
  const media = element as Media;
  const width = media.naturalWidth ?? media.videoWidth ?? media.width;
  const height = media.naturalHeight ?? media.videoHeight ?? media.height;
  if (!width || !height) return undefined;
  const needed = Math.max(shown.width / width, shown.height / height) * devicePixelRatio;
  const keepsSize = /none|scale-down/.test(getComputedStyle(element).objectFit);
  const scale = Math.min(keepsSize ? 1 : needed, MAX_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  try {
    canvas.getContext("2d")?.drawImage(media, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}
