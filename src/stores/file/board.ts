import { promises as fs } from "node:fs";
import { dirname } from "node:path";
import type { AgentPresence } from "../../review/presence.ts";
import { withPresence } from "../../review/presence.ts";
import { type AgentBoard, LEASE_MS } from "../board.ts";
import { type BoardEntry, boardFile, readBoard, type Whereabouts } from "./board-file.ts";
import { createFolder } from "./folder.ts";
import { watchFile } from "./watch.ts";

/** A process that is killed changes no file. */
const LOOK_FOR_DEAD_MS = 1_000;
/** An entry outlasts any lease on a shared board, as the proof that its agent died here. */
const KEEP_LAPSED_MS = 3_600_000;

async function stillThere(entries: readonly BoardEntry[]): Promise<BoardEntry[]> {
  const leased = entries.filter(({ untilMs }) => untilMs > Date.now());
  if (leased.length === 0) return leased;
  const { hasEnded } = await import("./lock-owner.ts");
  return leased.filter(({ owner }) => !owner || !hasEnded(owner));
}

/** Claims count on every branch, since no two comments share an id. */
function withAllClaims(branch: string, entries: readonly BoardEntry[]): AgentPresence[] {
  return entries
    .filter((entry) => entry.branch === branch || entry.claims.length > 0)
    .map(({ id, agent, name, claims, ...entry }) => {
      return { id, agent, name, listening: entry.listening && entry.branch === branch, claims };
    });
}

const ofBranch = (branch: string, entries: readonly BoardEntry[]) =>
  withAllClaims(
    branch,
    entries.filter((entry) => entry.branch === branch),
  );

async function update(home: string, change: (entries: BoardEntry[]) => Promise<BoardEntry[]>): Promise<void> {
  const { replaceFile } = await import("./write.ts");
  const file = boardFile(home);
  const folder = dirname(file);
  async function makeFolder(): Promise<void> {
    // A heartbeat must not bring back a checkout that was deleted meanwhile.
    await fs.access(dirname(home));
    await (dirname(folder) === home ? createFolder(home, folder) : fs.mkdir(folder, { recursive: true }));
  }
  await replaceFile(file, makeFolder, async () => {
    const kept = readBoard(home).filter(({ untilMs }) => untilMs > Date.now() - KEEP_LAPSED_MS);
    return JSON.stringify(await change(kept));
  });
}

/**
 * The board in a `.maple` folder. With `whereabouts`, what is posted is this very process, and lapses as soon as the
 * process ends. `keepsBranchesApart` is for a team server, whose guest may be invited to one branch alone.
 */
export function fileBoard(
  home: string,
  whereabouts?: () => Whereabouts,
  { keepsBranchesApart = false } = {},
): AgentBoard {
  const seenFrom = keepsBranchesApart ? ofBranch : withAllClaims;
  const list = async (branch: string) => seenFrom(branch, await stillThere(readBoard(home)));
  return {
    writesRarely: false,
    list,

    async post(branch, presence) {
      const own = whereabouts && { owner: (await import("./lock-owner.ts")).thisProcess, whereabouts: whereabouts() };
      let present: BoardEntry[] = [];
      await update(home, async (entries) => {
        const live = await stillThere(entries);
        present = withPresence(live, { ...presence, ...own, branch, untilMs: Date.now() + LEASE_MS });
        return [...entries.filter((entry) => !live.includes(entry) && entry.id !== presence.id), ...present];
      });
      return seenFrom(branch, present);
    },

    async remove(_branch, id) {
      if (!readBoard(home).some((entry) => entry.id === id)) return;
      await update(home, async (entries) => entries.filter((entry) => entry.id !== id));
    },

    watch(branch, onChange) {
      let isOver = false;
      let last: string | undefined;
      async function look(): Promise<void> {
        const before = last;
        last = JSON.stringify((await list(branch)).toSorted((a, b) => a.id.localeCompare(b.id)));
        if (last !== (before ?? "[]") && !isOver) onChange();
      }
      const unwatch = watchFile(boardFile(home), look);
      const timer = setInterval(() => last !== "[]" && look(), LOOK_FOR_DEAD_MS);
      look();
      return () => {
        isOver = true;
        clearInterval(timer);
        unwatch();
      };
    },
  };
}
