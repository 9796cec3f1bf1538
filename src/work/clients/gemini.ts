import { homedir } from "node:os";
import { join, sep } from "node:path";
import { stringify as toToml } from "smol-toml";
import { listOf, readSettingsFile } from "../../setup/agents/entries.ts";
import { gemini } from "../../setup/agents/gemini.ts";
import type { Table } from "../../setup/edit/format.ts";
import { OFF_LIMITS } from "../copy/off-limits.ts";
import type { WorkRun } from "../run/run-file.ts";
import { RUN_TOOLS } from "../run/tools.ts";
import type { HeadlessClient } from "./client.ts";

const POLICY = "policy.toml";
const EDIT_TOOLS = ["replace", "write_file"];

/** Once any policy is named, Gemini CLI no longer looks for the user's own. */
function policiesInUse(projects: Table): unknown[] {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const users = readSettingsFile(join(home, gemini.server.file));
  const named = [...listOf(users.policyPaths), ...listOf(projects.policyPaths)];
  return named.length > 0 ? named : [join(home, ".gemini/policies")];
}

/** Match a `file_path` that has this name as a part below the copy. Gemini CLI refuses a pattern with groups as unsafe. */
function pathsWith(name: string, copy: string): string[] {
  const inAnyCase = name.replaceAll(".", "\\.").replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const part = String.raw`[^\x00]*["/\\]${inAnyCase}`;
  const end = String.raw`["/\\]`;
  const timesAbove = copy.split(sep).filter((above) => above.toLowerCase() === name).length;
  if (timesAbove === 0) return [`"file_path":${part}${end}`];
  // A name above the copy is in every absolute path, so there it takes one more.
  const relative = ["", String.raw`[^/\\:\x00][^:\x00]*[/\\]`];
  return [
    `"file_path":${part.repeat(timesAbove + 1)}${end}`,
    ...relative.map((start) => `"file_path":"${start}${inAnyCase}${end}`),
  ];
}

function policy({ copy }: WorkRun): string {
  const offLimits = [...OFF_LIMITS.folders, ...OFF_LIMITS.files].flatMap((name) => pathsWith(name, copy));
  return toToml({
    rule: [
      { mcpName: "maple", toolName: RUN_TOOLS, decision: "allow", priority: 1 },
      { toolName: ["run_shell_command", "web_fetch", "google_web_search"], decision: "deny", priority: 999 },
      ...offLimits.map((argsPattern) => ({
        toolName: EDIT_TOOLS,
        argsPattern,
        decision: "deny",
        priority: 999,
      })),
    ],
  });
}

export const geminiClient: HeadlessClient = {
  id: "gemini",
  name: "Gemini CLI",
  program: "gemini",
  cures: {
    install: "Install it with `npm install -g @google/gemini-cli`",
    signIn: "Run `gemini` and sign in, or set GEMINI_API_KEY to a key that works.",
    trust: "Run `gemini` in the project once, and trust the folder.",
  },
  launch(run, { command, args, env, passed }) {
    const references = Object.fromEntries(passed.map((name) => [name, `\${${name}}`]));
    const maple = { command, args, env: { ...references, ...env } };
    const own = readSettingsFile(join(run.root, run.project, gemini.server.file));
    // No option takes a server, so it goes into the settings of the copy.
    const settings = { ...own, mcpServers: { maple }, policyPaths: [...policiesInUse(own), join(run.folder, POLICY)] };
    return {
      args: [
        "--output-format=stream-json",
        "--approval-mode=auto_edit",
        "--allowed-mcp-server-names=maple",
        "--prompt=",
      ],
      runFiles: { [POLICY]: policy(run) },
      copyFiles: { [gemini.server.file]: JSON.stringify(settings) },
    };
  },
};
