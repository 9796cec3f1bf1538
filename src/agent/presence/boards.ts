import type { AgentPresence } from "../../review/presence.ts";
import type { AgentBoard } from "../../stores/board.ts";
import { fileBoard } from "../../stores/file/board.ts";
import { readBoard } from "../../stores/file/board-file.ts";
import type { Store } from "../../stores/store.ts";

/** The boards that an agent on a developer's machine is on. */
export interface Boards {
  /** The `.maple` folder, whose board has this machine's agents on any store. */
  home: string;
  /** The store's own board, if other machines reach the store. */
  shared: AgentBoard | undefined;
}

export const boardsOf = (store: Store, home: string): Boards => ({
  home,
  shared: store.isOnThisMachine ? undefined : store.agents,
});

/** The entries of a shared board that are this machine's, whose own board knows better if they are still there. */
export function fromThisMachine(home: string, shared: readonly AgentPresence[]): AgentPresence[] {
  const ids = new Set(readBoard(home).map(({ id }) => id));
  return shared.filter(({ id }) => ids.has(id));
}

/** Both boards, to be read as one. A shared board that cannot be read adds nobody. */
export function bothBoards({ home, shared }: Boards): AgentBoard {
  const local = fileBoard(home);
  if (!shared) return local;
  return {
    ...local,
    async list(branch, justRead) {
      const [here, everywhere] = await Promise.all([local.list(branch), shared.list(branch, justRead).catch(() => [])]);
      const ours = fromThisMachine(home, everywhere);
      return [...here, ...everywhere.filter((presence) => !ours.includes(presence))];
    },
    watch(branch, onChange) {
      const stops = [local.watch(branch, onChange), shared.watch(branch, onChange)];
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
