// A Stop hook is a new process each time, so the MCP server is the one that remembers and waits. It lasts exactly as
// long as its client. The hook tells it of each stop in a file, since opening a socket would cost an eighth of the
// hook's time. Claude Code's background hook waits on a socket, which closes if the server ends in any way.

import { renameSync, writeFileSync } from "node:fs";

type Happening =
  /** The agent was sent back to work. */
  | { type: "blocked" }
  /** The agent is idle. `letGo` has the `turnKey` of each comment that it has left undone, if the hook could read them. */
  | { type: "stopped"; letGo?: string[] | undefined }
  /** `MAPLE_HOOK=off` is set for the hook. */
  | { type: "off" };

/** `transcript` is the file in which the client records the conversation. */
export type HookLine = Happening & { transcript?: string | undefined };

export function tellServer(inbox: string, line: HookLine): void {
  const draft = `${inbox}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify(line));
    renameSync(draft, inbox);
  } catch {
    // The server has ended, and taken its folder with it.
  }
}
