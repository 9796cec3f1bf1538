import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { parseEnv } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Env } from "../../config/variables.ts";
import { messageOf } from "../../review/error.ts";
import { listOf, stringsOf } from "../agents/entries.ts";
import { parseObject, type Table } from "../edit/format.ts";
import { readText, withoutBom } from "../edit/text.ts";
import type { AgentConnection } from "./connections.ts";
import { type ProbeReport, readProbe, withProbe } from "./probe.ts";

/** The result of starting one of the bins. */
export interface Launch {
  seen: ProbeReport | undefined;
  /** If it did not work, its error output or a sentence that says what happened. */
  failure: string | undefined;
}

const START_TIMEOUT_MS = 30_000;

function collect(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk) => {
    text += chunk;
  });
  return () => text;
}

/** The variables and the folder that the agent gives to a command. `own` is the `env` in the command's entry. */
function surroundings({ agent, variables }: AgentConnection, settings: Table, root: string, shell: Env) {
  const env = stringsOf({ ...shell, ...variables });
  const expand = (text: unknown) => agent.expand(String(text), env, root);
  const own = Object.entries(stringsOf(settings.env)).map(([name, value]) => [name, expand(value)]);
  return { env, expand, own: Object.fromEntries(own), cwd: resolve(root, expand(settings.cwd ?? "")) };
}

/** Starts the server as the agent would, and asks for its tools. */
export async function launchServer(
  connection: AgentConnection,
  server: Table,
  root: string,
  shell: Env,
): Promise<Launch> {
  const { env, expand, own, cwd } = surroundings(connection, server, root, shell);
  const passed = Object.entries(env).filter(
    ([name]) => connection.agent.inherits(name, env) || listOf(server.env_vars).includes(name),
  );
  const envFile = server.envFile ? readText(resolve(root, expand(server.envFile))) : undefined;
  const transport = new StdioClientTransport({
    command: expand(server.command),
    args: listOf(server.args).map(expand),
    env: withProbe({ ...Object.fromEntries(passed), ...parseEnv(withoutBom(envFile ?? "")), ...own }),
    cwd,
    stderr: "pipe",
  });
  const stderr = collect(transport.stderr as Readable);
  const client = new Client({ name: "maple-doctor", version: "1" });
  let trouble: string | undefined;
  try {
    await client.connect(transport, { timeout: START_TIMEOUT_MS });
    const { tools } = await client.listTools();
    if (!tools.some(({ name }) => name === "list_comments")) trouble = "It has none of Maple's tools.";
  } catch (error) {
    trouble = messageOf(error);
  }
  await client.close();
  const { seen, said } = readProbe(stderr());
  return { seen, failure: trouble === undefined ? undefined : said || trouble };
}

/** Runs the hook as the agent would at the end of a turn. */
export async function launchHook(connection: AgentConnection, hook: Table, root: string, shell: Env): Promise<Launch> {
  const { env, expand, own, cwd } = surroundings(connection, hook, root, shell);
  const { payload, expandedByShell, withholds, timeoutUnitMs = 1000 } = connection.agent.hook;
  const timeoutMs = Math.min(Number(hook.timeout) * timeoutUnitMs || START_TIMEOUT_MS, START_TIMEOUT_MS);
  const passed = Object.entries(env).filter(([name]) => !withholds?.(name, env));
  const options = { cwd, env: withProbe({ ...Object.fromEntries(passed), ...own }), windowsHide: true };
  // A shell puts a variable in safely, whatever its value holds. Node's shell on Windows does not know `${NAME}`.
  const leftToShell = expandedByShell && process.platform !== "win32";
  const child = hook.args
    ? spawn(expand(hook.command), listOf(hook.args).map(expand), options)
    : spawn(leftToShell ? String(hook.command) : expand(hook.command), { ...options, shell: true });
  const stdout = collect(child.stdout);
  const stderr = collect(child.stderr);
  // A hook that fails early closes its input, and its exit code says more than the broken pipe does.
  child.stdin.on("error", () => {}).end(JSON.stringify(payload({ session: "maple-doctor", cwd: root })));

  let failure: string | undefined;
  try {
    const [code] = await once(child, "close", { signal: AbortSignal.timeout(timeoutMs) });
    if (code !== 0) failure = readProbe(stderr()).said || `It exited with ${code}.`;
    else if (!parseObject(stdout())) failure = "It printed something other than one JSON object.";
  } catch (error) {
    const timedOut = (error as Error).name === "AbortError";
    const unit = timeoutUnitMs === 1 ? `, which ${connection.agent.name} counts in milliseconds` : "";
    failure = timedOut ? `It took longer than its timeout of ${timeoutMs} ms${unit}.` : messageOf(error);
    child.kill();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
  return { seen: readProbe(stderr()).seen, failure };
}
