import { setTimeout as sleep } from "node:timers/promises";
import { makeOwnFolder } from "../git/own-folder.ts";
import { isMapleError } from "../review/error.ts";
import { withLock } from "../stores/file/lock.ts";

// Each resolve may leave a process behind that attaches its picture. These keep such processes out of each other's way.

/** Enough for one write to GitHub. After that a resolve goes ahead out of turn. */
const WRITER_PATIENCE_MS = 3_000;

/**
 * One browser runs at a time, however many comments were resolved at once. And one process writes at a time, since two
 * that edit a ledger at the same instant can lose a resolve.
 */
type TurnName = "browser" | "writer";

async function locked<T>(root: string, name: TurnName, work: () => Promise<T>): Promise<T> {
  return withLock(await makeOwnFolder(root, `maple-${name}-turn`), work);
}

/** For a picture, which nobody is waiting for, and so waits for as long as its turn takes. */
export async function inLateTurn<T>(root: string, name: TurnName, work: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await locked(root, name, work);
    } catch (error) {
      if (!isMapleError(error) || error.code !== "store_locked") throw error;
    }
  }
}

interface Turn {
  writers: number;
  begun: Promise<unknown>;
  end(): void;
}

const turns = new Map<string, Turn>();

function takeTurn(root: string): Turn {
  let end = () => {};
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  const taken = new Promise<void>((begin) => {
    const hold = () => {
      begin();
      return ended;
    };
    // A folder that cannot be written to is no reason to refuse a resolve.
    locked(root, "writer", hold).catch(() => begin());
  });
  return { writers: 0, begun: Promise.race([taken, sleep(WRITER_PATIENCE_MS, undefined, { ref: false })]), end };
}

/** For a resolve. Those of one process share a turn, since their store folds them into one write. */
export async function inWritersTurn<T>(root: string, write: () => Promise<T>): Promise<T> {
  const turn = turns.get(root) ?? takeTurn(root);
  turns.set(root, turn);
  turn.writers++;
  try {
    await turn.begun;
    return await write();
  } finally {
    turn.writers--;
    if (turn.writers === 0) {
      turns.delete(root);
      turn.end();
    }
  }
}
