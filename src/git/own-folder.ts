import { promises as fs } from "node:fs";
import { join } from "node:path";
import { commonFolder } from "./repository.ts";

/**
 * Makes a folder of Maple's inside git's own, and gives its path. It fails if git's folder is gone, since work in the
 * background must not bring back a checkout that was deleted meanwhile.
 */
export async function makeOwnFolder(root: string, name: string): Promise<string> {
  const folder = join(await commonFolder(root), name);
  await fs.mkdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
  });
  return folder;
}
