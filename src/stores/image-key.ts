import { hex, seedFrom } from "../review/seed.ts";
import { IMAGE_EXTENSIONS } from "./image.ts";
import type { Image } from "./store.ts";

// A bucket or a repository holds the pictures of all branches side by side, so their keys say whose they are.

const CONTENT_HASH_BYTES = 16;

/** From the image's content and its branch, so that sending it again after a lost answer stores no second copy. */
export async function keyOf(branch: string, { bytes, contentType }: Image): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, CONTENT_HASH_BYTES);
  return `shot-${hex(digest)}${await seedFrom(branch)}.${IMAGE_EXTENSIONS[contentType]}`;
}

/** Whether Maple could have made this key. No other is looked up, so none can name another file. */
export function isImageKey(key: string): boolean {
  return /^shot-[0-9a-f]{12,64}\.(png|jpe?g|webp)$/.test(key);
}

/** Whether `keyOf` made this key for the branch. A picture with any other key may be shown on other branches too. */
export async function isKeyOfBranch(key: string, branch: string): Promise<boolean> {
  return isImageKey(key) && key.includes(`${await seedFrom(branch)}.`);
}
