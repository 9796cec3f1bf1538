import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { binPath, connectAgent, runBin, startBin } from "../../support/bins.ts";
import { listen } from "../../support/listen.ts";
import { tempDir, writeFiles } from "../../support/repo.ts";

export const MAPLE = [process.execPath, binPath("maple")];

/** Where the agent of `maple work` edits, while no other one is running. */
export const copyOf = ({ dir }) => join(dir, ".maple/.work/node_modules/1");

export const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 50 });

export function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

// It tells the test how it was started, and ends as the test says.
const PUPPET = `import { text } from "node:stream/consumers";
const start = { prompt: await text(process.stdin), cwd: process.cwd(), env: process.env, pid: process.pid };
const answer = await fetch(process.argv[2], { method: "POST", body: JSON.stringify(start) });
const { code, stderr } = await answer.json();
console.error(stderr);
process.exitCode = code;
`;

function played(start, exit) {
  const { cwd, env } = start;
  return {
    ...start,
    exit,
    write: (files) => writeFiles(cwd, files),
    read: (path) => readFileSync(join(cwd, path), "utf8"),
    maple: (...args) => runBin("maple", args, { cwd, env }),
    /** Maple's server, started from the file that a `--command` is given. */
    tools: () =>
      connectAgent({ cwd, ...JSON.parse(readFileSync(env.MAPLE_WORK_MCP_CONFIG, "utf8")).mcpServers.maple, env }),
  };
}

/**
 * Starts `maple work` with an agent that the test plays. `agent()` waits for the next start of one, and gives its
 * `prompt`, `cwd`, `env` and `pid`, with ways to act in its place. `before` is shell code that it runs first.
 */
export async function startWork(cwd, args = [], { env = {}, before = "" } = {}) {
  const starts = new EventEmitter();
  const queue = on(starts, "start");
  const all = [];
  const url = await listen(async (request) => {
    const start = await request.json();
    return new Promise((answer) => {
      all.push(played(start, (code = 0, stderr = "") => answer(Response.json({ code, stderr }))));
      starts.emit("start", all.at(-1));
    });
  });
  const folder = tempDir();
  writeFiles(folder, { "puppet.mjs": PUPPET });
  const command = `${before}\n"${process.execPath}" ${folder}/puppet.mjs ${url}`;
  const work = startBin("maple", ["work", "--command", command, ...args], { cwd, env: { HOME: folder, ...env } });
  const ended = work.exited.then(({ stdout, stderr }) => new Error(`No agent was started:\n${stdout}${stderr}`));
  async function agent() {
    const next = await Promise.race([queue.next(), ended]);
    if (next instanceof Error) throw next;
    return next.value[0];
  }
  return { ...work, agent, agents: all };
}
