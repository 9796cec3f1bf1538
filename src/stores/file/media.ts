import { promises as fs } from "node:fs";
import { join, parse } from "node:path";
import { randomSeed } from "../../review/seed.ts";
import { asImage, IMAGE_EXTENSIONS } from "../image.ts";
import type { MediaStore } from "../store.ts";
import { branchFolder, branchFolders, createFolder, unwritable } from "./folder.ts";
import { writeWhole } from "./write-whole.ts";

const EXTENSIONS = [...Object.values(IMAGE_EXTENSIONS), "jpeg"];

/** The files in a branch's folder that may hold a picture. A key that could name any other file has none. */
function filesFor(folder: string, key: string): string[] {
  if (!/^[\w-]{1,100}$/.test(key)) return [];
  return EXTENSIONS.map((extension) => join(folder, "media", `${key}.${extension}`));
}

async function findIn(folders: string[], key: string) {
  for (const file of folders.flatMap((folder) => filesFor(folder, key))) {
    const bytes = await fs.readFile(file).catch(() => undefined);
    if (bytes) return asImage(new Uint8Array(bytes));
  }
  return undefined;
}

async function listIn(folder: string, prefix: string) {
  // A damaged comments file that was moved aside may yet be repaired.
  const names = await fs.readdir(folder).catch(() => []);
  if (names.some((name) => name.includes("comments") && !/^comments\.(json$|lock)/.test(name))) return [];
  const pictures: { key: string; storedAtMs: number }[] = [];
  for (const name of await fs.readdir(join(folder, "media")).catch(() => [])) {
    const { name: key, ext } = parse(name);
    if (!key.startsWith(prefix) || !EXTENSIONS.includes(ext.slice(1))) continue;
    const stats = await fs.stat(join(folder, "media", name)).catch(() => undefined);
    if (stats) pictures.push({ key, storedAtMs: stats.mtimeMs });
  }
  return pictures;
}

export function fileMedia(home: string): MediaStore {
  return {
    connector: "file",

    async put(branch, { bytes, contentType }, key) {
      const folder = join(branchFolder(home, branch), "media");
      try {
        await createFolder(home, folder);
        const fileOf = (name: string) => join(folder, `${name}.${IMAGE_EXTENSIONS[contentType]}`);
        // Named as a picture, so that a sweep takes what a killed process leaves.
        await writeWhole(fileOf(key), fileOf(`${key.slice(0, 80)}-part-${randomSeed()}`), bytes);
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

    async remove(_branch, key) {
      // Its branch may have been renamed since.
      for (const folder of await branchFolders(home)) {
        for (const file of filesFor(folder, key)) await fs.rm(file, { force: true });
      }
    },

    async list(prefix) {
      return (await Promise.all((await branchFolders(home)).map((folder) => listIn(folder, prefix)))).flat();
    },
  };
}
