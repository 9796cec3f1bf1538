import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { findHook, findServer, formatOf, listOf, refusedSyntax } from "../agents/entries.ts";
import { type Format, type Path, type Table, valueAt } from "../edit/format.ts";
import { CannotEdit } from "../edit/text.ts";
import { hookCommand, serverArgs } from "../launcher/commands.ts";
import { type HookVariables, readHookVariables } from "../launcher/hook-variables.ts";
import type { ProjectLayout } from "../project.ts";
import { type InitPlan, planEdit } from "./plan.ts";
import { choosesStore, configuredEnv, type StoreVariables, storeOf, tokenNameOf } from "./store.ts";

/** What else the server may read from the shell, for an agent that passes on only what is listed. */
const REPLAY_VARIABLES = ["MAPLE_BROWSER", "MAPLE_PREVIEW_HEADER", "MAPLE_STORAGE_STATE", "MAPLE_REPLAY_READS"];
/** The hook inherits these from the shell, so without them the server would read another branch. */
const BRANCH_VARIABLES = ["MAPLE_BRANCH", "GITHUB_HEAD_REF"];

/** Sets the keys one at a time, so that the rest of the table at `path` keeps its text. */
function setKeys(format: Format, text: string, path: Path, values: Table): string {
  return Object.entries(values).reduce((edited, [key, value]) => format.set(edited, [...path, key], value), text);
}

/** The defaults for which the user has no value of their own. */
function missingFrom(existing: unknown, defaults: Table = {}): Table {
  return Object.fromEntries(Object.entries(defaults).filter(([key]) => valueAt(existing, [key]) === undefined));
}

/** An `env` that passes the store's token on from the shell, without holding it. */
function tokenEnv({ reference }: Agent, store: StoreVariables): Table {
  const name = tokenNameOf(store);
  return name && reference ? { [name]: reference(name) } : {};
}

/** The same for an agent that cannot refer to a variable in `env`, and takes a list of names. */
function listedVariables({ reference }: Agent, existing: Table, store: StoreVariables): Table {
  if (reference) return {};
  const names = [...listOf(existing.env_vars), tokenNameOf(store), ...REPLAY_VARIABLES, ...BRANCH_VARIABLES].filter(
    Boolean,
  );
  return { env_vars: [...new Set(names)] };
}

function withServer(text: string, agent: Agent, store: StoreVariables): string {
  const { file, key, defaults } = agent.server;
  const format = formatOf(file);
  const data = format.parse(text);
  const found = findServer(agent, data);
  if (!found && valueAt(data, [key, "maple"]) !== undefined) {
    throw new CannotEdit('already has a server named "maple" that runs something else');
  }
  const existing = found?.settings ?? {};
  const start = { command: "node", args: serverArgs(agent, existing) };
  const env = { ...store, ...missingFrom(existing.env, tokenEnv(agent, store)) };
  const rest = { ...listedVariables(agent, existing, store), ...missingFrom(existing, defaults) };
  if (!found) return format.set(text, [key, "maple"], { ...start, env, ...rest });

  let edited = setKeys(format, text, found.path, start);
  edited = setKeys(format, edited, [...found.path, "env"], env);
  return setKeys(format, edited, found.path, rest);
}

/** The store's variables, and any others that the user has put in the hook's command. */
function hookVariables(existing: Table, store: StoreVariables): HookVariables {
  const { values, leading, trailing } = readHookVariables(String(existing.command ?? ""));
  // Trusted authors do not say which store is meant, so the hook keeps its list unless the server has one.
  const isReplaced = (name: string) => name in store || (choosesStore(name) && name !== "MAPLE_TRUSTED_AUTHORS");
  const usersOwn = (variables: Record<string, string>) =>
    Object.fromEntries(Object.entries(variables).filter(([name]) => !isReplaced(name)));
  // A value with `$` refers to a variable of the shell, which the hook inherits anyway.
  const literal = Object.fromEntries(Object.entries(store).filter(([, value]) => !value.includes("$")));
  return { values: { ...literal, ...usersOwn(values) }, leading: usersOwn(leading), trailing: usersOwn(trailing) };
}

function withHook(text: string, agent: Agent, store: StoreVariables): string {
  const { file, event, grouped, defaults, fileDefaults, namesToken } = agent.hook;
  const format = formatOf(file);
  const data = format.parse(text);
  const found = findHook(agent, data);
  const existing = found?.settings ?? {};
  // Beside `args`, the agent would take the whole command for a program's name.
  if (existing.args !== undefined) throw new CannotEdit("already runs maple-stop-hook, in a form with `args`");
  const command = hookCommand(agent, existing, hookVariables(existing, store));
  const env = namesToken ? tokenEnv(agent, store) : {};

  let edited = setKeys(format, text, [], missingFrom(data, fileDefaults));
  if (found) {
    edited = setKeys(format, edited, found.path, { command, ...missingFrom(existing, defaults) });
    return setKeys(format, edited, [...found.path, "env"], missingFrom(existing.env, env));
  }
  const { name, type, ...otherDefaults } = defaults;
  const hook: Table = { name, type, command, ...otherDefaults };
  if (Object.keys(env).length > 0) hook.env = env;
  const count = listOf(valueAt(data, ["hooks", event])).length;
  return format.set(edited, ["hooks", event, count], grouped ? { hooks: [hook] } : hook);
}

/** Plans an agent's MCP server and stop hook, both on the same store. */
export function planAgent(plan: InitPlan, project: ProjectLayout, agent: Agent, chosen: StoreVariables): void {
  const store = storeOf({ ...configuredEnv(project.root, agent), ...chosen }) ?? chosen;
  const serverFile = join(project.root, agent.server.file);
  planEdit(plan, {
    file: serverFile,
    purpose: `${agent.name}'s MCP server`,
    edit: (text) => withServer(text, agent, store),
  });
  const refused = refusedSyntax(agent, plan.changes.get(serverFile)?.after ?? "");
  if (refused) plan.notes.push(refused);
  planEdit(plan, {
    file: join(project.root, agent.hook.file),
    purpose: `${agent.name}'s stop hook`,
    edit: (text) => withHook(text, agent, store),
  });
}
