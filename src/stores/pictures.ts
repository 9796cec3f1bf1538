import { attachmentsBeyond } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { listed } from "../review/filters.ts";
import { numbered } from "../review/numbers.ts";
import { deletePictures, holdersOf } from "./delete-pictures.ts";
import { isKeyOfBranch, newName } from "./image-key.ts";
import { type MediaStore, type PictureAddress, type Records, type Store, withRemains, withWarnings } from "./store.ts";
import { sweepIfDue } from "./sweep.ts";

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
  const { pictureUse } = records;

  const deleteUnshown = async (branch: string, pictures: readonly PictureAddress[]) =>
    pictureUse && pictures.length > 0
      ? deletePictures(pictureUse, media, branch, pictures)
      : { warnings: [], remains: [] };

  return {
    ...records,
    keepsPictures: newest !== undefined,
    picturesOutlast: newest?.picturesOutlast,
    withMedia: (another) => withPictures(records, [another, ...media]),

    async read(branch, pullRequest) {
      const snapshot = await records.read(branch, pullRequest);
      return { ...snapshot, comments: numbered(snapshot.comments) };
    },

    // Deleting a comment, or moving its pin, takes pictures away. They go last, so a refused change loses nothing.
    async apply(branch, changes) {
      const { dropped = [], ...saved } = await records.apply(branch, changes);
      const { warnings, remains } = await deleteUnshown(branch, dropped);
      return withRemains(withWarnings(saved, warnings), remains);
    },

    // The records that are merged in may hold a deletion, and of two copies of a comment only one keeps its pictures.
    async restore(branch, review) {
      const before = await records.read(branch);
      await records.restore(branch, review);
      const after = await records.read(branch);
      const dropped = attachmentsBeyond([...before.comments, ...review.comments], listed(after.comments));
      // An import names pictures that it did not copy, and those are in no media store of this one.
      const here = dropped.filter(({ connector }) => media.some((each) => each.connector === connector));
      const [warning] = (await deleteUnshown(branch, here)).warnings;
      if (warning) throw new MapleError("picture_not_deleted", { problem: warning, fix: "Then delete it by hand." });
    },

    async putPicture(branch, image, earlierKey) {
      if (!newest) throw noMediaStore();
      return newest.put(branch, image, earlierKey ?? (await newName(pictureUse, branch)));
    },

    async discardPicture(branch, key) {
      if (!(await isKeyOfBranch(key, branch))) return [];
      if (pictureUse) return (await deleteUnshown(branch, [{ key }])).warnings;
      await newest?.remove(branch, key);
      return [];
    },

    sweepPictures: async (branch) => (pictureUse && newest ? sweepIfDue(pictureUse, media, branch) : []),

    async getPicture(address) {
      for (const holder of holdersOf(media, address.connector)) {
        const image = await holder.get(address);
        if (image) return image;
      }
      return undefined;
    },
  };
}
