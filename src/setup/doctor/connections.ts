import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../review/error.ts";
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/all.ts";
import { claude } from "../agents/claude.ts";
import {
  findHook,
  findServer,
  findWakeHook,
  listOf,
  readSettingsFile,
  refusedSyntax,
  stringsOf,
} from "../agents/entries.ts";
import { isTable, type Table, valueAt } from "../edit/format.ts";
import { readText } from "../edit/text.ts";
import { broken, type Finding } from "../finding.ts";

/** Maple's server and hook as they are set up in one agent. */
export interface AgentConnection {
  subject: string;
  agent: Agent;
  server: Table | undefined;
  hook: Table | undefined;
  wakeHook: Table | undefined;
  /** What the agent adds to the shell's variables, for both the server and the hook. */
  variables: Record<string, string>;
  /** The command that sets it up afresh, if that is not `maple init`. */
  repair?: string;
  /** Set for Claude Code's plugin, whose server does not take a lone token for GitHub. */
  isPlugin?: boolean;
  /** Problems with the settings files themselves. */
  findings: Finding[];
}

/** Reads each file once, so that a damaged one adds only one finding. */
function settingsReader(findings: Finding[]) {
  const read = new Map<string, Table>();
  return (file: string): Table => {
    try {
      read.set(file, read.get(file) ?? readSettingsFile(file));
    } catch (error) {
      read.set(file, {});
      findings.push(
        broken("bad_settings", `${file} ${messageOf(error)}.`, "Repair it: the agent cannot read it either."),
      );
    }
    return read.get(file) ?? {};
  };
}

function hookFiles({ hook }: Agent, root: string): string[] {
  return hook.sources.map((file) => (file.startsWith("~/") ? join(homedir(), file.slice(2)) : join(root, file)));
}

/** Merges one table across Claude Code's settings files. The first file takes precedence. */
const merged = (layers: Table[], key: string) =>
  Object.assign({}, ...layers.toReversed().map((layer) => stringsOf(layer[key])));

function configured(agent: Agent, root: string): AgentConnection & { layers: Table[] } {
  const findings: Finding[] = [];
  const read = settingsReader(findings);
  const serverFile = join(root, agent.server.file);
  const shared = read(serverFile);
  if (findings.length === 0 && findServer(agent, shared)) {
    const refused = refusedSyntax(agent, readText(serverFile) ?? "");
    if (refused) findings.push(broken("refused_syntax", refused, "Take that out of the file."));
  }

  const user = agent.server.userFile ? read(join(homedir(), agent.server.userFile)) : {};
  // By default, `claude mcp add` puts a server in the user's file, under the project's path.
  const personal = valueAt(user, ["projects", root.replaceAll("\\", "/")]);
  const layers = hookFiles(agent, root).map(read);
  return {
    subject: agent.name,
    agent,
    server: [personal, shared, user]
      .filter(isTable)
      .map((data) => findServer(agent, data))
      .find(Boolean)?.settings,
    hook: layers.map((data) => findHook(agent, data)).find(Boolean)?.settings,
    wakeHook: layers.map((data) => findWakeHook(agent, data)).find(Boolean)?.settings,
    variables: { ...merged(layers, "env"), CLAUDE_PROJECT_DIR: root },
    findings,
    layers,
  };
}

function claudePlugin({ layers, variables }: ReturnType<typeof configured>): AgentConnection[] {
  const findings: Finding[] = [];
  const read = settingsReader(findings);
  const enabled = merged(layers, "enabledPlugins");
  const id = Object.keys(enabled).find((name) => name.startsWith("maple@") && enabled[name] === "true");
  if (!id) return [];
  const installed = valueAt(read(join(homedir(), ".claude/plugins/installed_plugins.json")), ["plugins", id]);
  const folder = valueAt(listOf(installed), [0, "installPath"]);
  if (typeof folder !== "string") return [];
  return [
    {
      subject: "Claude Code's plugin",
      agent: claude,
      isPlugin: true,
      repair: `claude plugin update ${id}`,
      server: findServer(claude, read(join(folder, ".mcp.json")))?.settings,
      hook: findHook(claude, read(join(folder, "hooks/hooks.json")))?.settings,
      wakeHook: findWakeHook(claude, read(join(folder, "hooks/hooks.json")))?.settings,
      variables: { ...variables, CLAUDE_PLUGIN_ROOT: folder },
      findings,
    },
  ];
}

export function findConnections(root: string): AgentConnection[] {
  return AGENTS.map((agent) => configured(agent, root))
    .flatMap((connection) => [connection, ...(connection.agent === claude ? claudePlugin(connection) : [])])
    .filter(({ server, hook, findings }) => server || hook || findings.length > 0);
}
