import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfThere } from "../../git/read-if-there.ts";
import type { AgentPresence } from "../../review/presence.ts";

/** How the other processes of an agent find it on this machine. No other machine is told this. */
export interface Whereabouts {
  /** The client's process id. */
  client?: number | undefined;
  /** What the client calls its conversation. */
  session?: string | undefined;
  /** Set where its own Stop hook may know neither of those. */
  mayBeMissed?: boolean | undefined;
  /** The file in which its Stop hook tells its MCP server of a stop. */
  inbox?: string | undefined;
  /** Where its background hook waits to wake it. */
  socket?: string | undefined;
  /** How many turns Maple has started in it. */
  wakes?: number | undefined;
}

export interface BoardEntry extends AgentPresence {
  branch: string;
  untilMs: number;
  /** The process that posted it, as a lock names its owner. Absent if that was on another machine. */
  owner?: string | undefined;
  whereabouts?: Whereabouts | undefined;
}

/** The board of a `.maple` folder. It is in git's folder where there is one, so that a read leaves the checkout as it was. */
export function boardFile(home: string): string {
  const git = join(dirname(home), ".git");
  return join(existsSync(join(git, "HEAD")) ? join(git, "maple-agents") : join(home, ".agents"), "board.json");
}

/** Every entry, lapsed or not. Each agent soon repeats itself, so a damaged file is as good as none. */
export function readBoard(home: string): BoardEntry[] {
  try {
    const entries: BoardEntry[] = JSON.parse(readIfThere(boardFile(home)) || "[]");
    return entries.filter(({ claims }) => Array.isArray(claims));
  } catch {
    return [];
  }
}
