import { isDeepStrictEqual } from "node:util";
import { MapleError } from "../review/error.ts";
import type { SeenComments } from "./news.ts";

/** An agent follows only its latest cursor. The rest are for retries and subagents; a forgotten one goes by time. */
export const MAX_REMEMBERED = 50;

export function parseCursor(cursor: string): number {
  const timeMs = /^\d{4}-\d\d-\d\d/.test(cursor) ? Date.parse(cursor) : Number.NaN;
  if (!Number.isNaN(timeMs)) return timeMs;
  throw new MapleError("bad_cursor", {
    kind: "invalid",
    problem: "The cursor is not an ISO timestamp.",
    fix: "Pass the one from the last wait, or none to get every unresolved comment.",
  });
}

/**
 * A time alone cannot say what was delivered: times repeat, and comments land late or come from a fast clock.
 * So each cursor that this process hands out also stands for what had been seen by then.
 */
export function createCursors() {
  const remembered = new Map<string, SeenComments>();
  const keyOf = (branch: string, timeMs: number) => `${timeMs} ${branch}`;

  const recall = (branch: string, timeMs: number) => remembered.get(keyOf(branch, timeMs));

  function remember(branch: string, timeMs: number, seen: SeenComments): void {
    const key = keyOf(branch, timeMs);
    remembered.delete(key);
    remembered.set(key, seen);
    const [oldest = ""] = remembered.keys();
    if (remembered.size > MAX_REMEMBERED) remembered.delete(oldest);
  }

  /** The first time from `fromMs` on, or from there back, that does not stand for something else. */
  function issue(branch: string, fromMs: number, seen: SeenComments, stepMs: 1 | -1 = 1): number {
    let timeMs = fromMs;
    while (!isDeepStrictEqual(recall(branch, timeMs) ?? seen, seen)) timeMs += stepMs;
    remember(branch, timeMs, seen);
    return timeMs;
  }

  return { recall, remember, issue };
}

export type Cursors = ReturnType<typeof createCursors>;
