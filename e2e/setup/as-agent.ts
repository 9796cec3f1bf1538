import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { connectAgent } from "../support/bins.ts";

// Each agent's files as its own documents describe them, apart from what init believes.
export const AGENT_FILES = {
  claude: { server: [".mcp.json", "mcpServers"], hook: [".claude/settings.json", (h) => h.Stop.at(-1).hooks[0]] },
  cursor: { server: [".cursor/mcp.json", "mcpServers"], hook: [".cursor/hooks.json", (h) => h.stop.at(-1)] },
  codex: { server: [".codex/config.toml", "mcp_servers"], hook: [".codex/hooks.json", (h) => h.Stop.at(-1).hooks[0]] },
  gemini: {
    server: [".gemini/settings.json", "mcpServers"],
    hook: [".gemini/settings.json", (h) => h.AfterAgent.at(-1).hooks[0]],
  },
  vscode: { server: [".vscode/mcp.json", "servers"], hook: [".github/hooks/maple.json", (h) => h.Stop.at(-1)] },
};

export function readConfig(root, file) {
  const text = readFileSync(join(root, file), "utf8").replace(/^\uFEFF/, "");
  return file.endsWith(".toml") ? parseToml(text) : parseJson(text, [], { allowTrailingComma: true });
}

export function configOf(root, agent = "claude") {
  const { server, hook } = AGENT_FILES[agent];
  return { server: readConfig(root, server[0])[server[1]].maple, hook: hook[1](readConfig(root, hook[0]).hooks) };
}

/** The other agents run a hook in the folder that they are working in. */
const RUNS_HOOK_IN_PROJECT = ["cursor", "gemini", "vscode"];

/** Starts the server and runs the hook from the files in `root` alone, for an agent that is working in `cwd`. */
export function asAgent(root, { agent = "claude", cwd = root, env = {}, shell = true } = {}) {
  const { server, hook } = configOf(root, agent);
  const args = server.args.map((arg) => arg.replace(/\$\{workspaceFolder\}/, () => root));
  // Gemini CLI reads only the settings of the folder in which it was started.
  const serverCwd = agent === "gemini" ? root : cwd;
  const expand = (value) => value.replace(/\$\{(\w+):-\}/g, (_reference, name) => env[name] ?? "");
  const own = Object.fromEntries(Object.entries(server.env ?? {}).map(([name, value]) => [name, expand(value)]));
  return {
    connect: () => connectAgent({ cwd: serverCwd, command: server.command, args, env: { ...env, ...own } }),
    stop(payload = {}) {
      const input = JSON.stringify({ session_id: root, cwd, ...payload });
      const run = spawnSync(hook.command, {
        shell,
        cwd: RUNS_HOOK_IN_PROJECT.includes(agent) ? root : cwd,
        input,
        encoding: "utf8",
        env: { ...process.env, CLAUDE_PROJECT_DIR: agent === "claude" ? root : undefined, ...env },
      });
      if (run.status !== 0) throw new Error(`The hook exited with ${run.status}:\n${run.stderr}`);
      return JSON.parse(run.stdout);
    },
  };
}
