import { oneLine } from "../review/describe.ts";
import { isMapleError, messageOf } from "../review/error.ts";
import { isAnothersKey, originOf, storeTagOf } from "./image-key.ts";
import type { MediaStore, PictureAddress, PictureUse } from "./store.ts";

// A cause may name a database or a path on a server, so it goes to the log, and the reviewer is told only these.
const LATER = "A picture could not be deleted now. Maple clears it away later.";
const BY_HAND = "A picture could not be deleted. Ask the team to do it: Maple's log has the cause.";
const IN_HISTORY = "A picture stays in its store's history. Ask the team to remove it: Maple's log has the cause.";
const STILL_SHOWN = "A picture is kept, because another comment may show it.";
const ON_GITHUB_SITE = "A picture was uploaded to GitHub's own site, where Maple cannot delete it.";

/** An attachment names its media store. Where there is none of that name, the picture may be in any. */
export function holdersOf(media: readonly MediaStore[], connector: string | undefined): readonly MediaStore[] {
  const named = media.filter((each) => each.connector === connector);
  return named.length > 0 ? named : media;
}

/** Deletes those of a branch's pictures that no comment shows, and says what became of the rest. It never throws. */
export async function deletePictures(
  use: PictureUse,
  media: readonly MediaStore[],
  branch: string,
  pictures: readonly PictureAddress[],
): Promise<{ warnings: string[]; remains: string[] }> {
  const warnings: string[] = [];
  const remains: string[] = [];
  let tag = "";

  function fail(key: string, cause: unknown): void {
    warnings.push(
      `The change is saved, but the picture ${oneLine(key, 100)} is not wholly deleted. ${messageOf(cause)}`,
    );
    if (isMapleError(cause) && cause.code === "picture_in_history") remains.push(IN_HISTORY);
    else remains.push(originOf(key)?.storeTag === tag ? LATER : BY_HAND);
  }

  async function remove({ key, connector }: PictureAddress): Promise<void> {
    for (const holder of holdersOf(media, connector)) await holder.remove(branch, key);
    if (connector && !media.some((each) => each.connector === connector)) {
      fail(key, `It is in a media store (${oneLine(connector, 40)}) whose variables are not set here.`);
    }
  }

  const stored = pictures.filter(({ connector }) => connector !== "github");
  if (stored.length < pictures.length) remains.push(ON_GITHUB_SITE);
  if (stored.length === 0) return { warnings, remains };
  const keys = stored.map(({ key }) => key);
  try {
    tag = await storeTagOf(use);
    const unshown = await use.unshown(keys, branch);
    for (const picture of stored) {
      if (!unshown.includes(picture.key) || (await isAnothersKey(picture.key, tag, branch))) remains.push(STILL_SHOWN);
      else await remove(picture).catch((error) => fail(picture.key, error));
    }
  } catch (error) {
    for (const key of keys) fail(key, error);
  }
  return { warnings, remains };
}
