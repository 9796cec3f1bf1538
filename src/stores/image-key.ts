import { randomSeed, seedFrom } from "../review/seed.ts";
import { IMAGE_EXTENSIONS } from "./image.ts";
import type { Image, PictureUse } from "./store.ts";

// A bucket or a repository holds the pictures of many branches, and perhaps of several stores, side by side. So a key
// says whose picture it is and when it came. No two uploads share one, so deleting one never takes the other.

/** In hex: the store, the second of the upload, the pull request or 0, a random part, and the branch. */
const KEY = /^shot-([0-9a-f]{12})([0-9a-f]{9})([0-9a-f]{7})[0-9a-f]{24}([0-9a-f]{12})(?:\.|$)/;

interface PictureOrigin {
  storeTag: string;
  storedAtMs: number;
  pullRequest: number | undefined;
  branchTag: string;
}

const inHex = (value: number, digits: number) => Math.floor(value).toString(16).padStart(digits, "0");

export const storeTagOf = async (use: PictureUse) => seedFrom(await use.storeId());

/** A new picture's key, without an extension. A store with no `use` leaves the naming to its server. */
export async function newName(use: PictureUse | undefined, branch: string): Promise<string> {
  if (!use) return "";
  const [storeTag, pullRequest = 0] = await Promise.all([storeTagOf(use), use.pullRequestOf?.(branch)]);
  const parts = [storeTag, inHex(Date.now() / 1000, 9), inHex(pullRequest, 7), randomSeed(), randomSeed()];
  return `shot-${parts.join("")}${await seedFrom(branch)}`;
}

/** Undefined for a key of another form, such as those that 0.1.0 made. */
export function originOf(key: string): PictureOrigin | undefined {
  const [, storeTag, seconds = "", pullRequest = "", branchTag = ""] = KEY.exec(key) ?? [];
  if (!storeTag) return undefined;
  const storedAtMs = Number.parseInt(seconds, 16) * 1000;
  return { storeTag, storedAtMs, pullRequest: Number.parseInt(pullRequest, 16) || undefined, branchTag };
}

export async function isKeyOfBranch(key: string, branch: string): Promise<boolean> {
  return originOf(key)?.branchTag === (await seedFrom(branch));
}

/** Whether a comment merely claims the picture. A store can be moved and a branch renamed, so either of them will do. */
export async function isAnothersKey(key: string, storeTag: string, branch: string): Promise<boolean> {
  const origin = originOf(key);
  return origin !== undefined && origin.storeTag !== storeTag && !(await isKeyOfBranch(key, branch));
}

/** Whether Maple could have made this key. No other is looked up, so none can name another file. */
export function isImageKey(key: string): boolean {
  return /^shot-[0-9a-f]{12,64}\.(png|jpe?g|webp)$/.test(key);
}

/** The key that a name has in a bucket or a repository. An imported picture's name may be of any form. */
export async function fileKeyOf(name: string, { contentType }: Image): Promise<string> {
  const extension = IMAGE_EXTENSIONS[contentType];
  return isImageKey(`${name}.${extension}`) ? `${name}.${extension}` : `shot-${await seedFrom(name)}.${extension}`;
}
