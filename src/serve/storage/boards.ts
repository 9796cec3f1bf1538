import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { AgentPresence } from "../../review/presence.ts";
import type { AgentBoard } from "../../stores/board.ts";
import { fileBoard } from "../../stores/file/board.ts";

/**
 * The board in a server's folder, which agents on the same machine may also write to directly. Its entries are stored
 * under ids of their own, since one process can be on several branches, and on that file by itself as well.
 */
export function folderBoard(home: string): AgentBoard {
  const board = fileBoard(home, undefined, { keepsBranchesApart: true });
  const storedId = (branch: string, id: string) => `${branch}\n${id}`;
  function asPosted(present: AgentPresence[]): AgentPresence[] {
    const posted = present.map((entry) => ({ ...entry, id: entry.id.slice(entry.id.indexOf("\n") + 1) }));
    return [...new Map(posted.map((entry) => [entry.id, entry])).values()];
  }
  return {
    ...board,
    list: async (branch) => asPosted(await board.list(branch)),
    async post(branch, entry) {
      // An agent may listen before any project has a comment, and a board makes no folder above its home.
      await mkdir(dirname(home), { recursive: true });
      return asPosted(await board.post(branch, { ...entry, id: storedId(branch, entry.id) }));
    },
    remove: (branch, id) => board.remove(branch, storedId(branch, id)),
  };
}

/**
 * For a server that keeps comments on GitHub. Its own agents are on its own board, where a heartbeat costs nothing.
 * The claims of those that go straight to GitHub are listed too.
 */
export function withLedgerClaims(own: AgentBoard, ledger: AgentBoard): AgentBoard {
  return {
    ...own,
    async list(branch, justRead) {
      return (await Promise.all([own.list(branch), ledger.list(branch, justRead).catch(() => [])])).flat();
    },
    watch(branch, onChange) {
      const stops = [own, ledger].map((board) => board.watch(branch, onChange));
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
