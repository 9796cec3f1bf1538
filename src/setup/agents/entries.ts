import { type Format, isTable, type Path, type Table, valueAt } from "../edit/format.ts";
import { json, lenienciesIn } from "../edit/json.ts";
import { readText, withoutBom } from "../edit/text.ts";
import { toml } from "../edit/toml.ts";
import type { Agent } from "./agent.ts";
import { WAKE_FLAG } from "./waking.ts";

/** Maple's server or hook in an agent's settings, whoever wrote it. */
export interface AgentSettingsEntry {
  path: Path;
  settings: Table;
}

export const formatOf = (file: string): Format => (file.endsWith(".toml") ? toml : json);

export const readSettingsFile = (file: string): Table => formatOf(file).parse(withoutBom(readText(file) ?? ""));

/** A warning, if the server file has syntax that Maple can read but the agent cannot. */
export function refusedSyntax({ name, server }: Agent, text: string): string | undefined {
  const refused = server.refuses?.filter((form) => lenienciesIn(text).includes(form)) ?? [];
  return refused.length > 0 ? `${name} cannot read ${server.file} while it has ${refused.join(" or ")}.` : undefined;
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A table such as `env` with each value as a string, since agents also accept numbers there. */
export function stringsOf(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(isTable(value) ? value : {}).map(([name, text]) => [name, String(text)]));
}

function entryAt(data: Table, path: Path): AgentSettingsEntry[] {
  const settings = valueAt(data, path);
  return isTable(settings) ? [{ path, settings }] : [];
}

/** An entry's command with its arguments, for searching. It is not quoted for a shell. */
export const commandLineOf = ({ command, args }: Table) => [command, ...listOf(args)].join(" ");

const runs = (bin: string) => (entry: AgentSettingsEntry) => commandLineOf(entry.settings).includes(bin);

export function findServer({ server }: Agent, data: Table): AgentSettingsEntry | undefined {
  const names = Object.keys(data[server.key] ?? {});
  return names.flatMap((name) => entryAt(data, [server.key, name])).find(runs("maple-mcp"));
}

function mapleHooks({ hook }: Agent, data: Table, event = hook.event): AgentSettingsEntry[] {
  const itemsAt = (path: Path) => listOf(valueAt(data, path)).map((_item, index) => [...path, index]);
  return itemsAt(["hooks", event])
    .flatMap((path) => (hook.grouped ? itemsAt([...path, "hooks"]) : [path]))
    .flatMap((path) => entryAt(data, path))
    .filter(runs("maple-stop-hook"));
}

const wakes = ({ settings }: AgentSettingsEntry) =>
  commandLineOf(settings)
    .split(/[\s"']/)
    .includes(WAKE_FLAG);

/** The hook that answers a stop. */
export const findHook = (agent: Agent, data: Table) => mapleHooks(agent, data).find((entry) => !wakes(entry));

/** The hook that waits in the background after a stop. */
export const findWakeHook = (agent: Agent, data: Table, event?: string) => mapleHooks(agent, data, event).find(wakes);
