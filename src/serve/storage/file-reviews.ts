import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Comment } from "../../review/comment.ts";
import { mergeReviews } from "../../review/merge.ts";
import { readDocument } from "../../stores/file/document.ts";
import { branchFolder, branchFolders, COMMENTS_FILE, createFolder, unwritable } from "../../stores/file/folder.ts";
import { fileStoreAt } from "../../stores/file/store.ts";
import { updateDocument } from "../../stores/file/write.ts";
import { asImage, IMAGE_EXTENSIONS } from "../../stores/image.ts";
import type { Image } from "../../stores/store.ts";
import { type BranchSummary, countComments, type Reviews } from "./storage.ts";

export function fileReviews(home: string): Reviews {
  const store = fileStoreAt(home);
  return {
    store,
    media: store.media,

    async branches() {
      const summaries: BranchSummary[] = [];
      for (const folder of await branchFolders(home)) {
        const file = join(folder, COMMENTS_FILE);
        const { comments, approvals } = await readDocument(file);
        for (const branch of new Set([...comments, ...approvals].map((record) => record.branch))) {
          const ours = (comment: Comment) => comment.branch === branch;
          const changedAt = (await stat(file)).mtime.toISOString();
          summaries.push({ branch, ...countComments(comments.filter(ours)), changedAt });
        }
      }
      return summaries;
    },

    async restore(branch, review) {
      await updateDocument(home, branchFolder(home, branch), (before) => ({ review: mergeReviews([before, review]) }));
    },

    // The media store looks in every branch's folder, which for a whole project's pictures would be quadratic.
    async imageOf(branch, { key, contentType }) {
      const name = `${key}.${IMAGE_EXTENSIONS[contentType as Image["contentType"]]}`;
      const file = join(branchFolder(home, branch), "media", name);
      const bytes = /^[\w-]+$/.test(key) && (await readFile(file).catch(() => undefined));
      return bytes ? asImage(new Uint8Array(bytes)) : store.media.get(key);
    },

    async restoreImage(branch, key, { bytes, contentType }) {
      const folder = join(branchFolder(home, branch), "media");
      try {
        await createFolder(home, folder);
        await writeFile(join(folder, `${key}.${IMAGE_EXTENSIONS[contentType]}`), bytes);
      } catch (error) {
        throw unwritable(folder, error);
      }
      return { connector: store.media.connector, key };
    },
  };
}
