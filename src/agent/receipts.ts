import { promises as fs } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { makeOwnFolder } from "../git/own-folder.ts";
import { commonFolder, findRepository } from "../git/repository.ts";
import type { Comment } from "../review/comment.ts";
import { wideHash } from "../review/quick-hash.ts";
import { type Reading, readingOf } from "../review/version.ts";
import { createFolder, homeFor } from "../stores/file/folder.ts";
import { isAsPosted, isUnread } from "./unread.ts";

const FOLDER_IN_GIT = "maple-read";
const FOLDER_IN_HOME = ".read";
const KEPT_MS = 90 * 24 * 3_600_000;

/** What an agent has been told of one comment. It holds hashes and ids, and none of the words. */
export interface Receipt extends Reading {
  /** Names the facts for which a resolve was last refused. */
  doubted?: string | undefined;
}

const receiptSchema = () =>
  z.object({
    body: z.string(),
    pin: z.string(),
    status: z.string(),
    replies: z.array(z.string()),
    doubted: z.optional(z.string()),
  });

interface ReceiptKeeper {
  get(id: string): Promise<Receipt | undefined>;
  set(id: string, receipt: Receipt): Promise<void>;
}

/** What an agent has read, wherever that is kept. */
export function receiptsIn({ get, set }: ReceiptKeeper) {
  return {
    get,
    set,

    /** Notes that these comments went to the agent, each with the replies that it has here. */
    async noteRead(comments: readonly Comment[]): Promise<void> {
      for (const comment of comments) {
        const reading = readingOf(comment);
        const before = await get(comment.id);
        const replies = [...new Set([...(before?.replies ?? []), ...reading.replies])];
        await set(comment.id, { ...before, ...reading, replies });
      }
    },

    /** The resolved comments in which a person has said something that the agent has not read. */
    async unreadAmong(comments: readonly Comment[]): Promise<Comment[]> {
      const unread: Comment[] = [];
      for (const comment of comments) {
        if (await isUnread(comment, () => get(comment.id))) unread.push(comment);
      }
      return unread;
    },
  };
}

export type Receipts = ReturnType<typeof receiptsIn>;

/**
 * What the agent in a folder has read. A process goes by what it delivered itself, since another agent may share the
 * checkout. It also writes that down, for the Stop hook and for the next process.
 */
export function createReceipts(cwd: string): Receipts {
  const own = new Map<string, Receipt>();
  let found: Promise<string> | undefined;
  let isSwept = false;

  async function findFolder(): Promise<string> {
    const root = findRepository(cwd)?.root;
    return root ? join(await commonFolder(root), FOLDER_IN_GIT) : join(homeFor(cwd), FOLDER_IN_HOME);
  }

  function folder(): Promise<string> {
    found ??= findFolder();
    return found;
  }

  async function get(id: string): Promise<Receipt | undefined> {
    try {
      return (
        own.get(id) ?? receiptSchema().parse(JSON.parse(await fs.readFile(join(await folder(), wideHash(id)), "utf8")))
      );
    } catch {
      // With no receipt, the agent is told again.
      return undefined;
    }
  }

  async function sweep(dir: string): Promise<void> {
    isSwept = true;
    for (const name of await fs.readdir(dir)) {
      const { mtimeMs } = await fs.stat(join(dir, name));
      if (Date.now() - mtimeMs > KEPT_MS) await fs.rm(join(dir, name), { force: true });
    }
  }

  async function write(id: string, receipt: Receipt): Promise<void> {
    const [root, dir] = [findRepository(cwd)?.root, await folder()];
    await (root ? makeOwnFolder(root, FOLDER_IN_GIT) : createFolder(homeFor(cwd), dir));
    const file = join(dir, wideHash(id));
    const draft = `${file}.${crypto.randomUUID()}`;
    await fs.writeFile(draft, JSON.stringify(receipt));
    await fs.rename(draft, file);
    if (!isSwept) await sweep(dir);
  }

  async function set(id: string, receipt: Receipt): Promise<void> {
    if (JSON.stringify(own.get(id)) === JSON.stringify(receipt)) return;
    own.set(id, receipt);
    await write(id, receipt).catch(() => {});
  }

  const receipts = receiptsIn({ get, set });
  return {
    ...receipts,
    noteRead(comments) {
      // Most comments are read as they were posted, and for those a missing file says the same.
      for (const comment of comments)
        if (isAsPosted(comment) && !own.has(comment.id)) own.set(comment.id, readingOf(comment));
      return receipts.noteRead(comments);
    },
  };
}
