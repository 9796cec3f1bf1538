import type { Change } from "../review/change.ts";
import { type Attachment, attachmentsOf, type Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { type MediaStore, type Records, type Saved, type Store, withWarnings } from "./store.ts";

export function noMediaStore(): MapleError {
  return new MapleError("no_media_store", {
    kind: "not_found",
    problem: "This preview has nowhere to keep screenshots, so comments go without them.",
    fix: "Its developers can set MAPLE_MEDIA_REPO or MAPLE_S3_URL.",
  });
}

/** The pictures of the deleted comments that no other comment shows. Two uploads of one image can share a key. */
function leftOver(deleted: Comment[], remaining: Comment[]): Attachment[] {
  const shown = new Set(remaining.flatMap(attachmentsOf).map(({ key }) => key));
  return deleted.flatMap(attachmentsOf).filter(({ key }) => !shown.has(key));
}

/** Makes a store of records and the media stores that hold their pictures. New pictures go to the first of those. */
export function withPictures(records: Records, media: readonly MediaStore[]): Store {
  const [newest] = media;

  /** An attachment names its media store. Where there is none of that name, the picture may be in any. */
  function holdersOf(connector: string | undefined): readonly MediaStore[] {
    const named = media.filter((each) => each.connector === connector);
    return named.length > 0 ? named : media;
  }

  /** Gives a warning for each picture that is still there. */
  async function deletePictures(branch: string, attachments: Attachment[]): Promise<string[]> {
    const warnings: string[] = [];
    for (const { connector, key } of attachments) {
      try {
        for (const holder of holdersOf(connector)) await holder.remove(branch, key);
      } catch (error) {
        warnings.push(`The comment is deleted, but its picture ${oneLine(key, 100)} is not. ${messageOf(error)}`);
      }
    }
    return warnings;
  }

  /** Deleting a comment deletes its pictures. They go last, so that a refused deletion loses nothing. */
  async function apply(branch: string, changes: readonly Change[]): Promise<Saved> {
    const deletedIds = changes.flatMap((change) => (change.type === "withdraw" ? [change.id] : []));
    if (deletedIds.length === 0 || !newest) return records.apply(branch, changes);

    const { comments, unreadable } = await records.read(branch);
    const saved = await records.apply(branch, changes);
    // A comment in the part that could not be read may show the same picture.
    if (unreadable) return saved;
    const deleted = comments.filter(({ id }) => deletedIds.includes(id));
    const others = comments.filter(({ id, withdrawn }) => !withdrawn && !deletedIds.includes(id));
    const remaining = [...others, ...saved.comments.filter(({ withdrawn }) => !withdrawn)];
    return withWarnings(saved, await deletePictures(branch, leftOver(deleted, remaining)));
  }

  return {
    ...records,
    apply,
    keepsPictures: newest !== undefined,
    withMedia: (another) => withPictures(records, [another, ...media]),

    async putPicture(branch, image, earlierKey) {
      if (!newest) throw noMediaStore();
      return newest.put(branch, image, earlierKey);
    },

    async getPicture(address) {
      for (const holder of holdersOf(address.connector)) {
        const image = await holder.get(address);
        if (image) return image;
      }
      return undefined;
    },
  };
}
