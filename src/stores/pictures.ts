import { type Attachment, attachmentsBeyond, attachmentsOf } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError, messageOf } from "../review/error.ts";
import { listed } from "../review/filters.ts";
import { type MediaStore, type Records, type Store, withWarnings } from "./store.ts";

export function noMediaStore(): MapleError {
  return new MapleError("no_media_store", {
    kind: "not_found",
    problem: "This preview has nowhere to keep screenshots, so comments go without them.",
    fix: "Its developers can set MAPLE_MEDIA_REPO or MAPLE_S3_URL.",
  });
}

/** Makes a store of records and the media stores that hold their pictures. New pictures go to the first of those. */
export function withPictures(records: Records, media: readonly MediaStore[]): Store {
  const [newest] = media;

  /** An attachment names its media store. Where there is none of that name, the picture may be in any. */
  function holdersOf(connector: string | undefined): readonly MediaStore[] {
    const named = media.filter((each) => each.connector === connector);
    return named.length > 0 ? named : media;
  }

  /** Deletes those of some pictures that no comment on the branch shows. Gives a warning for each that it could not. */
  async function deleteUnshown(branch: string, attachments: Attachment[]): Promise<string[]> {
    if (attachments.length === 0 || !newest) return [];
    const notDeleted = (key: string, cause: string) =>
      `The change is saved, but the picture ${oneLine(key, 100)}, which it took away, is not deleted. ${cause}`;
    const { comments, unreadable } = await records
      .read(branch)
      .catch((error) => ({ comments: [], unreadable: messageOf(error) }));
    // A comment in the part that could not be read may show the same picture.
    if (unreadable) return attachments.map(({ key }) => notDeleted(key, unreadable));

    const shown = new Set(
      listed(comments)
        .flatMap(attachmentsOf)
        .map(({ key }) => key),
    );
    const warnings: string[] = [];
    for (const { connector, key } of attachments.filter((attachment) => !shown.has(attachment.key))) {
      try {
        for (const holder of holdersOf(connector)) await holder.remove(branch, key);
      } catch (error) {
        warnings.push(notDeleted(key, messageOf(error)));
      }
    }
    return warnings;
  }

  return {
    ...records,
    keepsPictures: newest !== undefined,
    withMedia: (another) => withPictures(records, [another, ...media]),

    // Deleting a comment, or resolving it again, takes pictures away. They go last, so a refused change loses nothing.
    async apply(branch, changes) {
      const { dropped = [], ...saved } = await records.apply(branch, changes);
      return withWarnings(saved, await deleteUnshown(branch, dropped));
    },

    // The records that are merged in may hold a deletion, and of two copies of a comment only one keeps its pictures.
    async restore(branch, review) {
      const before = await records.read(branch);
      await records.restore(branch, review);
      const after = await records.read(branch);
      const dropped = attachmentsBeyond([...before.comments, ...review.comments], listed(after.comments));
      const [warning] = await deleteUnshown(branch, dropped);
      if (warning) throw new MapleError("picture_not_deleted", { problem: warning, fix: "Then delete it by hand." });
    },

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
