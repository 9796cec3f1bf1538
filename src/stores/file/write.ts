import { open, realpath, rename, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inTurn } from "../../queue/in-turn.ts";
import type { Review } from "../../review/comment.ts";
import { isMapleError, MapleError } from "../../review/error.ts";
import { formatDocument, readDocument } from "./document.ts";
import { COMMENTS_FILE, createFolder, unwritable } from "./folder.ts";
import { withLock } from "./lock.ts";

const MAX_RENAME_ATTEMPTS = 20;

/** Writes to a file that must still exist, and gives it the permissions and owner of the one that it will replace. */
async function fill(ownFile: string, text: string, replaced: string): Promise<void> {
  const before = await stat(replaced).catch(() => undefined);
  const handle = await open(ownFile, "r+");
  try {
    if (before) {
      // Only root may give a file away, and some mounts have no permissions.
      await handle.chmod(before.mode).catch(() => {});
      await handle.chown(before.uid, before.gid).catch(() => {});
    }
    await handle.writeFile(text);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function renameOver(ownFile: string, file: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await rename(ownFile, file);
    } catch (error) {
      // Windows refuses to rename over a file while a reader or a virus scanner has it open.
      const { code = "" } = error as NodeJS.ErrnoException;
      if (!["EPERM", "EBUSY", "EACCES"].includes(code) || attempt === MAX_RENAME_ATTEMPTS) throw error;
      await sleep(attempt * 10);
    }
  }
}

async function replace(file: string, text: string, ownFile: string): Promise<void> {
  const target = await realpath(file).catch(() => file);
  try {
    await fill(ownFile, text, target);
    await renameOver(ownFile, target);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ENOENT") throw cause;
    throw new MapleError("store_locked", {
      kind: "unavailable",
      problem: `Nothing was saved to ${file}: its folder was removed, or this process stalled and another process took its turn.`,
      fix: "Try again.",
      cause,
    });
  }
}

/** Replaces a file with the text that `write` gives, with no other writer in its folder meanwhile. */
export function replaceFile(
  file: string,
  makeFolder: () => Promise<unknown>,
  write: () => Promise<string>,
): Promise<void> {
  const folder = dirname(file);
  async function update(): Promise<void> {
    try {
      await makeFolder();
      await withLock(folder, async (ownFile) => replace(file, await write(), ownFile));
    } catch (error) {
      throw isMapleError(error) ? error : unwritable(folder, error);
    }
  }
  // Writers in one process queue here, so that they do not poll the lock against each other.
  return inTurn(`file ${folder}`, update);
}

/** Reads, changes and replaces a folder's `comments.json`. */
export async function updateDocument<T extends { review: Review }>(
  home: string,
  folder: string,
  change: (review: Review) => T,
): Promise<T> {
  const file = join(folder, COMMENTS_FILE);
  let result!: T;
  const makeFolder = () => createFolder(home, folder);
  await replaceFile(file, makeFolder, async () => {
    const document = await readDocument(file);
    result = change(document);
    return formatDocument({ ...document, ...result.review });
  });
  return result;
}
