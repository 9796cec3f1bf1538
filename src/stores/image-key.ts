import { IMAGE_EXTENSIONS } from "./image.ts";
import type { Image } from "./store.ts";

/** From the image's content, so that sending it again after a lost answer stores no second copy. */
export async function keyOf({ bytes, contentType }: Image): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 16);
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return `shot-${hex}.${IMAGE_EXTENSIONS[contentType]}`;
}

/** Whether Maple could have made this key. No other is looked up, so none can name another file. */
export function isImageKey(key: string): boolean {
  return /^shot-[0-9a-f]{12,64}\.(png|jpe?g|webp)$/.test(key);
}
