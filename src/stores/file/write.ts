import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import writeFileAtomic from "write-file-atomic";
import type { Review } from "../../review/comment.ts";
import { isMapleError } from "../../review/error.ts";
import { formatDocument, readDocument } from "./document.ts";
import { COMMENTS_FILE, createFolder, unwritable } from "./folder.ts";
import { withLock } from "./lock.ts";

const MAX_RENAME_ATTEMPTS = 20;

/** The last write begun in each folder. Writers in one process queue here, not on the lock. */
const queues = new Map<string, Promise<unknown>>();

async function replace(file: string, text: string, assertHeld: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await writeFileAtomic(file, text, { tmpfileCreated: assertHeld });
    } catch (error) {
      // Windows refuses to rename over a file while a reader or a virus scanner has it open.
      const { code = "", syscall } = error as NodeJS.ErrnoException;
      if (syscall !== "rename" || !["EPERM", "EBUSY", "EACCES"].includes(code) || attempt === MAX_RENAME_ATTEMPTS)
        throw error;
      await sleep(attempt * 10);
    }
  }
}

async function sweepHalfWritten(folder: string): Promise<void> {
  // write-file-atomic's suffix is a random 32-bit number; a short one is more likely somebody's own copy.
  const leftovers = (await readdir(folder)).filter((name) => /^comments\.json\.\d{9,10}$/.test(name));
  await Promise.all(leftovers.map((name) => rm(join(folder, name), { force: true })));
}

/** Reads, changes and replaces a folder's `comments.json`, with no other writer in between. */
export function updateDocument<T extends { review: Review }>(
  home: string,
  folder: string,
  change: (review: Review) => T,
): Promise<T> {
  const file = join(folder, COMMENTS_FILE);
  async function update(): Promise<T> {
    try {
      await createFolder(home, folder);
      return await withLock(folder, async (assertHeld) => {
        const document = await readDocument(file);
        const result = change(document);
        await sweepHalfWritten(folder);
        await replace(file, formatDocument({ ...document, ...result.review }), assertHeld);
        return result;
      });
    } catch (error) {
      throw isMapleError(error) ? error : unwritable(folder, error);
    }
  }
  const done = (queues.get(folder) ?? Promise.resolve()).then(update, update);
  const forget = () => queues.get(folder) === done && queues.delete(folder);
  queues.set(folder, done);
  done.then(forget, forget);
  return done;
}
