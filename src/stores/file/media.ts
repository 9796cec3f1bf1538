import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { attachmentsOf } from "../../review/comment.ts";
import { listed } from "../../review/filters.ts";
import { randomSeed } from "../../review/seed.ts";
import { asImage, IMAGE_EXTENSIONS } from "../image.ts";
import type { MediaStore } from "../store.ts";
import { readEveryFolder } from "./document.ts";
import { branchFolder, branchFolders, createFolder, unwritable } from "./folder.ts";

const EXTENSIONS = [...Object.values(IMAGE_EXTENSIONS), "jpeg"];

/** The files in a branch's folder that may hold a picture. A key that could name any other file has none. */
function filesFor(folder: string, key: string): string[] {
  if (!/^[\w-]{1,100}$/.test(key)) return [];
  return EXTENSIONS.map((extension) => join(folder, "media", `${key}.${extension}`));
}

async function findIn(folders: string[], key: string) {
  for (const file of folders.flatMap((folder) => filesFor(folder, key))) {
    const bytes = await readFile(file).catch(() => undefined);
    if (bytes) return asImage(new Uint8Array(bytes));
  }
  return undefined;
}

/** A comment on any branch can name the key, since `get` looks in every folder. */
async function isShown(home: string, key: string): Promise<boolean> {
  const { comments } = await readEveryFolder(home);
  return listed(comments)
    .flatMap(attachmentsOf)
    .some((attachment) => attachment.key === key);
}

export function fileMedia(home: string): MediaStore {
  return {
    connector: "file",

    async put(branch, { bytes, contentType }, key = `shot-${randomSeed()}`) {
      const folder = join(branchFolder(home, branch), "media");
      try {
        await createFolder(home, folder);
        await writeFile(join(folder, `${key}.${IMAGE_EXTENSIONS[contentType]}`), bytes);
      } catch (error) {
        throw unwritable(folder, error);
      }
      return { connector: "file", key, contentType };
    },

    async get({ key, branch }) {
      // Its own branch first: looking in every folder for each picture would make an export quadratic.
      const inOwnFolder = branch === undefined ? undefined : await findIn([branchFolder(home, branch)], key);
      return inOwnFolder ?? findIn(await branchFolders(home), key);
    },

    async remove(branch, key) {
      if (await isShown(home, key)) return;
      for (const file of filesFor(branchFolder(home, branch), key)) await rm(file, { force: true });
    },
  };
}
