import type { Image } from "./store.ts";

export const IMAGE_EXTENSIONS = { "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp" } as const;

/** The bytes as an image, if they really begin like a PNG, JPEG or WebP, whatever they were called. */
export function asImage(bytes: Uint8Array<ArrayBuffer>): Image | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  if (head.startsWith("\x89PNG\r\n\x1a\n") && head.endsWith("IHDR")) return { bytes, contentType: "image/png" };
  if (head.startsWith("\xff\xd8\xff")) return { bytes, contentType: "image/jpeg" };
  if (head.startsWith("RIFF") && head.startsWith("WEBPVP8", 8)) return { bytes, contentType: "image/webp" };
  return undefined;
}
