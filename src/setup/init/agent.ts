import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { type AgentSettingsEntry, findHook, findServer, formatOf, listOf, refusedSyntax } from "../agents/entries.ts";
import { type Format, type Path, type Table, valueAt } from "../edit/format.ts";
import { CannotEdit } from "../edit/text.ts";
import { hookCommand, serverArgs } from "../launcher.ts";
import type { ProjectLayout } from "../project.ts";
import { type InitPlan, planEdit } from "./plan.ts";
import { configuredEnv, type StoreVariables, storeOf, tokenNameOf } from "./store.ts";

/** What else the server may read from the shell, for an agent that passes on only what is listed. */
const REPLAY_VARIABLES = ["MAPLE_BROWSER", "MAPLE_PREVIEW_HEADER", "MAPLE_STORAGE_STATE"];

type Setting = [Path, unknown];

const setAll = (format: Format, text: string, base: Path, settings: Setting[]) =>
  settings.reduce((result, [path, value]) => format.set(result, [...base, ...path], value), text);

const each = (table: Table, ...base: Path): Setting[] =>
  Object.entries(table).map(([key, value]) => [[...base, key], value]);

/** The user's own values stand. */
const missing = (defaults: Table | undefined, existing: unknown): Table =>
  Object.fromEntries(Object.entries(defaults ?? {}).filter(([key]) => valueAt(existing, [key]) === undefined));

function tokenEnv({ reference }: Agent, store: StoreVariables): Table {
  const name = tokenNameOf(store);
  return name && reference ? { [name]: reference(name) } : {};
}

function withServer(text: string, agent: Agent, project: ProjectLayout, store: StoreVariables): string {
  const { file, key, defaults, projectFolder } = agent.server;
  const format = formatOf(file);
  const data = format.parse(text);
  const found = findServer(agent, data);
  if (!found && valueAt(data, [key, "maple"]) !== undefined) {
    throw new CannotEdit('already has a server named "maple" that runs something else');
  }
  const existing = found?.settings ?? {};
  const start = { command: "node", args: serverArgs(project.installedIn, projectFolder) };
  const env = { ...store, ...missing(tokenEnv(agent, store), existing.env) };
  const names = [...listOf(existing.env_vars), tokenNameOf(store), ...REPLAY_VARIABLES].filter(Boolean);
  const rest = { ...(agent.reference ? {} : { env_vars: [...new Set(names)] }), ...missing(defaults, existing) };
  if (!found) return format.set(text, [key, "maple"], { ...start, env, ...rest });
  return setAll(format, text, found.path, [...each(start), ...each(env, "env"), ...each(rest)]);
}

function updates({ settings }: AgentSettingsEntry, command: string, agent: Agent, env: Table): Setting[] {
  // With `args` the command would be taken for a program's name.
  if (settings.args !== undefined) throw new CannotEdit("already runs maple-stop-hook, in a form with `args`");
  return [
    [["command"], command],
    ...each(missing(agent.hook.defaults, settings)),
    ...each(missing(env, settings.env), "env"),
  ];
}

function withHook(text: string, agent: Agent, project: ProjectLayout, store: StoreVariables): string {
  const { file, event, grouped, defaults, fileDefaults, namesToken } = agent.hook;
  const format = formatOf(file);
  const data = format.parse(text);
  // A value that names another variable is the agent's to fill in; the hook has that one from the shell.
  const fixed = Object.fromEntries(Object.entries(store).filter(([, value]) => !value.includes("$")));
  const command = hookCommand(project.installedIn, fixed, agent.id);
  const env = namesToken ? tokenEnv(agent, store) : {};

  const prepared = setAll(format, text, [], each(missing(fileDefaults, data)));
  const found = findHook(agent, data);
  if (found) return setAll(format, prepared, found.path, updates(found, command, agent, env));
  const { name, type, ...limits } = defaults;
  const hook = { name, type, command, ...limits, ...(Object.keys(env).length > 0 && { env }) };
  const count = listOf(valueAt(data, ["hooks", event])).length;
  return format.set(prepared, ["hooks", event, count], grouped ? { hooks: [hook] } : hook);
}

/** The MCP server and the stop hook, on the same store. */
export function planAgent(plan: InitPlan, project: ProjectLayout, agent: Agent, chosen: StoreVariables): void {
  const store = storeOf({ ...configuredEnv(project.root, agent), ...chosen }) ?? chosen;
  const serverFile = join(project.root, agent.server.file);
  planEdit(plan, {
    file: serverFile,
    purpose: `${agent.name}'s MCP server`,
    edit: (text) => withServer(text, agent, project, store),
  });
  const refused = refusedSyntax(agent, plan.changes.get(serverFile)?.after ?? "");
  if (refused) plan.notes.push(refused);
  planEdit(plan, {
    file: join(project.root, agent.hook.file),
    purpose: `${agent.name}'s stop hook`,
    edit: (text) => withHook(text, agent, project, store),
  });
}
