import { promises as fs } from "node:fs";
import { join } from "node:path";
import { branchFolders, COMMENTS_FILE } from "./folder.ts";

/** Of the files that `filesIn` names in each branch's folder. One that is deleted meanwhile counts as empty. */
async function totalBytes(home: string, filesIn: (folder: string) => Promise<string[]>): Promise<number> {
  let total = 0;
  for (const folder of await branchFolders(home)) {
    const stats = await Promise.all((await filesIn(folder)).map((file) => fs.stat(file).catch(() => undefined)));
    for (const each of stats) total += each?.size ?? 0;
  }
  return total;
}

export const commentBytesIn = (home: string) => totalBytes(home, async (folder) => [join(folder, COMMENTS_FILE)]);

export const pictureBytesIn = (home: string) =>
  totalBytes(home, async (folder) => {
    const names = await fs.readdir(join(folder, "media")).catch(() => []);
    return names.map((name) => join(folder, "media", name));
  });
