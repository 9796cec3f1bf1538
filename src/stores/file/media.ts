import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { randomSeed } from "../../review/seed.ts";
import { asImage, IMAGE_EXTENSIONS } from "../image.ts";
import type { MediaStore } from "../store.ts";
import { branchFolder, branchFolders, createFolder, unwritable } from "./folder.ts";

const EXTENSIONS = [...Object.values(IMAGE_EXTENSIONS), "jpeg"];

export function fileMedia(home: string): MediaStore {
  return {
    connector: "file",

    async put(branch, { bytes, contentType }) {
      const folder = join(branchFolder(home, branch), "media");
      const key = `shot-${randomSeed()}`;
      try {
        await createFolder(home, folder);
        await writeFile(join(folder, `${key}.${IMAGE_EXTENSIONS[contentType]}`), bytes);
      } catch (error) {
        throw unwritable(folder, error);
      }
      return { connector: "file", key, contentType };
    },

    async get(key) {
      if (!/^[\w-]{1,100}$/.test(key)) return undefined;
      for (const folder of await branchFolders(home)) {
        for (const extension of EXTENSIONS) {
          const bytes = await readFile(join(folder, "media", `${key}.${extension}`)).catch(() => undefined);
          if (bytes) return asImage(new Uint8Array(bytes));
        }
      }
      return undefined;
    },
  };
}
