import { existsSync, promises as fs } from "node:fs";
import { join, sep } from "node:path";
import { attachmentsOf } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import type { MediaStore, PictureUse } from "../store.ts";
import { readEveryFolder } from "./document.ts";
import { createFolder, SERVER_FOLDER, unwritable } from "./folder.ts";
import { fileMedia } from "./media.ts";

export function pictureUseIn(home: string): PictureUse {
  return {
    // Not an id in a file: a copy of the folder would have it too, and would sweep the original's new pictures.
    async storeId() {
      try {
        await createFolder(home, home);
        const { ino, birthtimeMs } = await fs.stat(join(home, ".gitignore"));
        return `file ${home} ${ino} ${birthtimeMs}`;
      } catch (error) {
        throw unwritable(home, error);
      }
    },

    async unshown(keys) {
      const { comments, failure } = await readEveryFolder(home);
      // A comment in the file that could not be read may show any of them.
      if (failure) throw failure.reason;
      const shown = new Set(
        listed(comments)
          .flatMap(attachmentsOf)
          .map(({ key }) => key),
      );
      return keys.filter((key) => !shown.has(key));
    },
  };
}

/** The pictures beside the comments. All are this store's, unless a team server keeps those of a ledger among them. */
export function ownMedia(home: string): MediaStore {
  const media = fileMedia(home);
  const isServed = () => home.split(sep).includes(SERVER_FOLDER) || existsSync(join(home, SERVER_FOLDER));
  return { ...media, list: (prefix) => media.list(isServed() ? prefix : "shot-") };
}
