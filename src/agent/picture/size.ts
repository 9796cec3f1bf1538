import { imageDimensionsFromData } from "image-dimensions";
import type { Size } from "../../review/close-up.ts";
import type { Image } from "../../stores/store.ts";

/** The size that a PNG or JPEG declares, read without decoding it. Undefined for a WebP or a damaged header. */
export function sizeOf({ bytes, contentType }: Image): Size | undefined {
  if (contentType === "image/webp") return undefined;
  const { width, height, type } = imageDimensionsFromData(bytes) ?? {};
  return width && height && contentType === `image/${type}` ? { width, height } : undefined;
}
