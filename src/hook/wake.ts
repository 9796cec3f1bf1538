import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { type Env, variable } from "../config/variables.ts";
import { homeFor } from "../stores/file/folder.ts";
import type { Stop } from "./payload.ts";
import { stoppingAgent } from "./stopping-agent.ts";

/** `claude -p`, and any other client that reads Claude Code's settings, would wait for this hook to end. */
const runsInBackground = ({ session }: Stop, env: Env) =>
  env.CLAUDE_CODE_SESSION_ID === session &&
  env.CLAUDE_CODE_SESSION_ATTENDED === "1" &&
  env.CLAUDE_CODE_ENTRYPOINT !== "sdk-cli";

/** Waits until the session's MCP server has words to wake it with. Gives none if the server ends, as with its client. */
export async function awaitWake(stop: Stop, env: Env): Promise<string | undefined> {
  if (!runsInBackground(stop, env) || variable(env, "MAPLE_HOOK") === "off") return undefined;
  const { sockets, tell } = stoppingAgent(stop, env, homeFor(stop.cwd));
  // After an error of the model's API, this is the only hook that runs.
  if (stop.interrupted) tell({ type: "stopped" });
  const woken = new AbortController();
  const answers = sockets.map(async (path) => {
    const answer = await text(connect({ path, signal: woken.signal })).catch(() => "");
    if (answer) woken.abort();
    return answer;
  });
  return (await Promise.all(answers)).find(Boolean);
}
