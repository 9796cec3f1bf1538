import type { Agent } from "../agents/agent.ts";
import type { Table } from "../edit/format.ts";
import type { HookVariables } from "./hook-variables.ts";
import { LAUNCHER_PATH } from "./script.ts";

const loadFrom = (folders: string) => `require(require.resolve('./${LAUNCHER_PATH}', { paths: ${folders} }))`;

/**
 * Looks for the launcher in the working folder and each folder above it, which are the parents of `module.paths`.
 * Asking git for the top folder would miss it outside git, and in a nested worktree whose branch does not have it yet.
 */
const SEARCH_UPWARDS = loadFrom("module.paths.map(path.dirname)");

/** The same, and then in the main checkout, which is the parent of the git folder that its worktrees share. */
const GIT_FOLDER = "String(child_process.spawnSync('git', ['rev-parse', '--git-common-dir']).stdout)";
const SEARCH_MAIN_CHECKOUT_TOO = loadFrom(`[...module.paths, ${GIT_FOLDER}].map(path.dirname)`);

/** The arguments of `node` that run the launcher. `existing` is the entry that the agent's settings have now. */
function launcherArgs(place: { projectFolder?: string; fromMainCheckout?: boolean }, existing: Table): string[] {
  const { projectFolder, fromMainCheckout } = place;
  if (fromMainCheckout) return ["-e", SEARCH_MAIN_CHECKOUT_TOO];
  if (projectFolder === undefined) return ["-e", SEARCH_UPWARDS];
  if (projectFolder !== ".") return [`${projectFolder}/${LAUNCHER_PATH}`];
  const startsInProject = (existing.cwd ?? ".") === ".";
  return startsInProject ? [LAUNCHER_PATH] : ["-e", SEARCH_UPWARDS];
}

/** The arguments of `node` that start the MCP server. */
export function serverArgs({ server }: Agent, existing: Table): string[] {
  const args = [...launcherArgs(server, existing), "maple-mcp"];
  if (server.startsOutsideProject && server.projectFolder) args.push("--cwd", server.projectFolder);
  return args;
}

/** Double quotes are the only kind that sh, cmd and PowerShell all know. */
const quoteIfNeeded = (word: string) => (/^[\w.:/@+=-]+$/.test(word) ? word : `"${word}"`);

/** Escapes whatever some shell or agent might act on even inside double quotes. The launcher undoes it. */
function escapeValue(value: string): string {
  return value.replace(/[^\w .,:/@+=[\]{}-]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The hook's shell command. Its variables are arguments, because most agents give a hook no `env`. */
export function hookCommand(
  { id, hook }: Agent,
  existing: Table,
  { values, leading, trailing }: HookVariables,
  flags: readonly string[] = [],
): string {
  const words = ["node", ...launcherArgs(hook, existing), "maple-stop-hook", ...flags];
  if (id !== "claude") words.push("--agent", id);
  for (const [name, value] of Object.entries(values)) words.push(`${name}=${escapeValue(value)}`);
  return [...Object.values(leading), ...words.map(quoteIfNeeded), ...Object.values(trailing)].join(" ");
}
