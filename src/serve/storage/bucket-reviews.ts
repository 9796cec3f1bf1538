import { IMAGE_EXTENSIONS } from "../../stores/image.ts";
import { isImageKey } from "../../stores/image-key.ts";
import { openBucket, type S3Options } from "../../stores/s3/media.ts";
import type { Reviews } from "./storage.ts";

/** New pictures go to the project's own prefix in a bucket. Those from before there was one are still found. */
export function withBucket(reviews: Reviews, options: S3Options, project: string): Reviews {
  const bucket = openBucket({ ...options, url: `${options.url}/${project}` });
  const { connector, put } = bucket;
  return {
    ...reviews,
    media: { connector, put, get: async (key) => (await bucket.get(key)) ?? reviews.media.get(key) },
    imageOf: async (branch, attachment) => (await bucket.get(attachment.key)) ?? reviews.imageOf(branch, attachment),

    async restoreImage(branch, given, image) {
      const key = `${given}.${IMAGE_EXTENSIONS[image.contentType]}`;
      if (!isImageKey(key)) return put(branch, image);
      await bucket.putAs(key, image);
      return { connector, key };
    },
  };
}
