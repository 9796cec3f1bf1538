import { type Format, isTable, type Path, type Table, valueAt } from "../edit/format.ts";
import { json, lenienciesIn } from "../edit/json.ts";
import { readText, withoutBom } from "../edit/text.ts";
import { toml } from "../edit/toml.ts";
import type { Agent } from "./agent.ts";

/** Maple's server or hook in an agent's settings, whoever wrote it. */
export interface AgentSettingsEntry {
  path: Path;
  settings: Table;
}

export const formatOf = (file: string): Format => (file.endsWith(".toml") ? toml : json);

export const readSettingsFile = (file: string): Table => formatOf(file).parse(withoutBom(readText(file) ?? ""));

/** A sentence, if the agent will fail on a form of its server file that Maple reads. */
export function refusedSyntax({ name, server }: Agent, text: string): string | undefined {
  const refused = server.refuses?.filter((form) => lenienciesIn(text).includes(form)) ?? [];
  return refused.length > 0 ? `${name} cannot read ${server.file} while it has ${refused.join(" or ")}.` : undefined;
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The strings of a table such as `env`. Agents take numbers too. */
export function stringsOf(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(isTable(value) ? value : {}).map(([name, text]) => [name, String(text)]));
}

function entryAt(data: Table, path: Path): AgentSettingsEntry[] {
  const settings = valueAt(data, path);
  return isTable(settings) ? [{ path, settings }] : [];
}

const runs = (bin: string) => (entry: AgentSettingsEntry) =>
  [entry.settings.command, ...listOf(entry.settings.args)].join(" ").includes(bin);

export function findServer({ server }: Agent, data: Table): AgentSettingsEntry | undefined {
  const names = Object.keys(data[server.key] ?? {});
  return names.flatMap((name) => entryAt(data, [server.key, name])).find(runs("maple-mcp"));
}

export function findHook({ hook }: Agent, data: Table): AgentSettingsEntry | undefined {
  const itemsAt = (path: Path) => listOf(valueAt(data, path)).map((_item, index) => [...path, index]);
  return itemsAt(["hooks", hook.event])
    .flatMap((path) => (hook.grouped ? itemsAt([...path, "hooks"]) : [path]))
    .flatMap((path) => entryAt(data, path))
    .find(runs("maple-stop-hook"));
}
