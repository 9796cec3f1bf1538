// A Stop hook is a new process each time, so the MCP server is the one that remembers and waits. It lasts exactly as
// long as its client. The hook reaches it on a local socket, and says one line of JSON.

type Happening =
  /** The agent was sent back to work. */
  | { type: "blocked" }
  /** The agent is idle. `letGo` has the `turnKey` of each comment that it has left undone, if the hook could read them. */
  | { type: "stopped"; letGo?: string[] | undefined }
  /** `MAPLE_HOOK=off` is set for the hook. */
  | { type: "off" }
  /** From Claude Code's background hook. The server answers with the words to wake the agent with, or with none. */
  | { type: "wait" };

/** `transcript` is the file in which the client records the conversation. */
export type HookLine = Happening & { transcript?: string | undefined };

/** Says a line to the server, and gives its answer once it hangs up. A server that is gone answers nothing. */
export function sayToServer(socket: string, line: HookLine, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    let answer = "";
    const connection = process.getBuiltinModule("node:net").connect({ path: socket, signal });
    connection.setEncoding("utf8").write(`${JSON.stringify(line)}\n`);
    connection.on("data", (text) => {
      answer += text;
    });
    connection.on("error", () => {}).on("close", () => resolve(answer));
  });
}
