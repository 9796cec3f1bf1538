import { mkdir, readdir, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MapleError } from "../../review/error.ts";
import { isDead, newOwnerName } from "./lock-owner.ts";

// The lock is a folder holding one file, named for its owner, and is taken by renaming a prepared folder into place.
// A waiter removes a dead owner's file by that name, so two waiters can never remove each other's lock.
// The owner writes into that same file and renames it into place. So what a killed owner half wrote goes with its lock,
// and one that stalled until it was taken for dead has nothing left to rename.

const LOCK = "comments.lock";
const GIVE_UP_MS = 30_000;
// Windows answers EPERM where others say that the folder is not empty.
const TAKEN = ["ENOTEMPTY", "EEXIST", "EPERM"];

async function tryToTake(lock: string, owner: string): Promise<boolean> {
  const prepared = `${lock}.${owner}`;
  try {
    await mkdir(prepared);
    await writeFile(join(prepared, owner), "");
    await rename(prepared, lock);
    return true;
  } catch (error) {
    await rm(prepared, { recursive: true, force: true });
    const { code = "", syscall } = error as NodeJS.ErrnoException;
    if (syscall === "rename" && TAKEN.includes(code)) return false;
    throw error;
  }
}

/** Removes the lock if its owner is dead. Gives whether the lock is now free. */
async function clear(lock: string): Promise<boolean> {
  for (const owner of await readdir(lock).catch(() => [])) {
    if (!(await isDead(owner, join(lock, owner)))) return false;
    await rm(join(lock, owner), { force: true });
  }
  // This fails if somebody has taken the lock since, as it should.
  await rmdir(lock).catch(() => {});
  return true;
}

async function sweepPrepared(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (name.startsWith(`${LOCK}.`) && (await isDead(name.slice(LOCK.length + 1), path))) {
      await rm(path, { recursive: true, force: true });
    }
  }
}

/** Runs `work` while no other process does in this folder. Renaming `ownFile` away gives up the lock, so it comes last. */
export async function withLock<T>(folder: string, work: (ownFile: string) => Promise<T>): Promise<T> {
  const lock = join(folder, LOCK);
  const owner = newOwnerName();
  const deadline = Date.now() + GIVE_UP_MS;
  while (!((await clear(lock)) && (await tryToTake(lock, owner)))) {
    if (Date.now() > deadline) {
      throw new MapleError("store_locked", {
        kind: "unavailable",
        problem: `Nothing was saved: another process has held ${lock} for ${GIVE_UP_MS / 1000} s.`,
        fix: "Resume or end any suspended dev server or agent, then try again.",
      });
    }
    await sleep(2 + Math.random() * 8);
  }
  try {
    await sweepPrepared(folder);
    return await work(join(lock, owner));
  } finally {
    await rm(join(lock, owner), { force: true });
    await rmdir(lock).catch(() => {});
  }
}
