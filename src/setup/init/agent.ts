import { join } from "node:path";
import type { Env } from "../../config/variables.ts";
import type { Agent } from "../agents/agent.ts";
import { findHook, findServer, findWakeHook, formatOf, listOf, refusedSyntax } from "../agents/entries.ts";
import { HOST_VARIABLES, neededVariables } from "../agents/needed-variables.ts";
import { WAKE_EVENTS, WAKE_FLAG, WAKE_HOOK_SETTINGS } from "../agents/waking.ts";
import { type Format, type Path, type Table, valueAt } from "../edit/format.ts";
import { CannotEdit } from "../edit/text.ts";
import { hookCommand, serverArgs } from "../launcher/commands.ts";
import { type HookVariables, readHookVariables } from "../launcher/hook-variables.ts";
import type { ProjectLayout } from "../project.ts";
import { planApproval } from "./approval.ts";
import { type InitPlan, planEdit } from "./plan.ts";
import { choosesStore, configuredEnv, type StoreVariables, storeOf, tokenNameOf } from "./store.ts";

/** Sets the keys one at a time, so that the rest of the table at `path` keeps its text. */
function setKeys(format: Format, text: string, path: Path, values: Table): string {
  return Object.entries(values).reduce((edited, [key, value]) => format.set(edited, [...path, key], value), text);
}

/** The defaults for which the user has no value of their own. */
function missingFrom(existing: unknown, defaults: Table = {}): Table {
  return Object.fromEntries(Object.entries(defaults).filter(([key]) => valueAt(existing, [key]) === undefined));
}

/** An `env` that passes variables on from the shell, without holding their values. */
function references({ reference }: Agent, names: readonly string[]): Table {
  return reference ? Object.fromEntries(names.map((name) => [name, reference(name)])) : {};
}

/** The settings are committed, so they must also serve in GitHub Actions, where an agent may withhold the most. */
const strictestShell = (name: string): Env => (HOST_VARIABLES.includes(name) ? {} : { GITHUB_SHA: "set" });

const neededBeside = (store: StoreVariables, program: "mcp" | "hook") =>
  neededVariables(program, store.MAPLE_STORE ?? "").filter((name) => !(name in store));

/** The variables that the server's entry has to name. The token is always among them, to show that it is needed. */
function serverNames(agent: Agent, store: StoreVariables): string[] {
  const needed = [...neededBeside(store, "mcp"), ...(agent.server.variables ?? [])];
  return needed.filter((name) => name === tokenNameOf(store) || !agent.inherits(name, strictestShell(name)));
}

function hookNames({ hook }: Agent, store: StoreVariables): string[] {
  return neededBeside(store, "hook").filter((name) => hook.withholds?.(name, strictestShell(name)));
}

/** For an agent that cannot refer to a variable in `env`, and takes a list of names. */
function listedVariables(agent: Agent, existing: Table, store: StoreVariables): Table {
  if (agent.reference) return {};
  const [listed, needed] = [listOf(existing.env_vars), serverNames(agent, store)];
  return needed.every((name) => listed.includes(name)) ? {} : { env_vars: [...new Set([...needed, ...listed])] };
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
  const env = { ...store, ...missingFrom(existing.env, references(agent, serverNames(agent, store))) };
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
  const { file, event, grouped, defaults, fileDefaults } = agent.hook;
  const format = formatOf(file);
  const data = format.parse(text);
  const found = findHook(agent, data);
  const existing = found?.settings ?? {};
  // Beside `args`, the agent would take the whole command for a program's name.
  if (existing.args !== undefined) throw new CannotEdit("already runs maple-stop-hook, in a form with `args`");
  const command = hookCommand(agent, existing, hookVariables(existing, store));
  const env = references(agent, hookNames(agent, store));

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

/** Adds the waking hook to an event. It asks the MCP server for work, so it needs no store of its own. */
function withWakeHook(text: string, agent: Agent, event: string): string {
  const format = formatOf(agent.hook.file);
  const data = format.parse(text);
  const found = findWakeHook(agent, data, event);
  const existing = found?.settings ?? {};
  if (existing.args !== undefined) throw new CannotEdit("already runs maple-stop-hook, in a form with `args`");
  const command = hookCommand(agent, existing, readHookVariables(String(existing.command ?? "")), [WAKE_FLAG]);
  if (found) {
    const settings = { command, ...missingFrom(existing, WAKE_HOOK_SETTINGS), asyncRewake: true };
    return setKeys(format, text, found.path, settings);
  }
  const hook = { type: "command", command, ...WAKE_HOOK_SETTINGS };
  const stopHooksGroup = event === agent.hook.event ? findHook(agent, data)?.path.slice(0, -1) : undefined;
  const list = stopHooksGroup ?? ["hooks", event];
  return format.set(text, [...list, listOf(valueAt(data, list)).length], stopHooksGroup ? hook : { hooks: [hook] });
}

/** Plans an agent's MCP server and its hooks, all on the same store, and its approval of the review's tools. */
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
  const wakeEvents = agent.wokenBy === "hook" ? WAKE_EVENTS : [];
  planEdit(plan, {
    file: join(project.root, agent.hook.file),
    purpose: `${agent.name}'s stop hook${wakeEvents.length > 0 ? " and waking hook" : ""}`,
    edit: (text) =>
      wakeEvents.reduce((edited, event) => withWakeHook(edited, agent, event), withHook(text, agent, store)),
  });
  planApproval(plan, project.root, agent);
}
