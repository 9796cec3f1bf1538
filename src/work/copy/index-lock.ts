import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MapleError } from "../../review/error.ts";

const PATIENCE_MS = 10_000;
const RETRY_MS = 50;

async function tryToTake(lock: string): Promise<boolean> {
  try {
    await writeFile(lock, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Holds git's own lock on a checkout's index, so that no commit, switch or merge of anybody's comes in between. */
export async function withIndexLock<T>(gitFolder: string, work: (index: string) => Promise<T>): Promise<T> {
  const index = join(gitFolder, "index");
  const lock = `${index}.lock`;
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await tryToTake(lock))) {
    if (Date.now() > deadline) {
      throw new MapleError("index_locked", {
        problem: `Nothing was committed, because another git command holds ${lock}.`,
        fix: "Try again in a moment.",
      });
    }
    await sleep(RETRY_MS);
  }
  try {
    return await work(index);
  } finally {
    await rm(lock, { force: true });
  }
}
