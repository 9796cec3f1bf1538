import { type Path, type Table, valueAt } from "../edit/format.ts";
import { type Agent, expandShellStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";
import { listOf } from "./entries.ts";
import { REVIEW_TOOLS } from "./review-tools.ts";

const appended = (data: Table, list: Path, values: string[]) =>
  values.map((value, index) => ({ path: [...list, listOf(valueAt(data, list)).length + index], value }));

/** A rule under "ask" or "deny" in any other file of settings also wins over those that are added here. */
function missingApproval(data: Table, serverName: string) {
  const rules = ["allow", "ask", "deny"].flatMap((kind) => listOf(valueAt(data, ["permissions", kind])));
  const server = `mcp__${serverName.replace(/[^\w-]/g, "_")}`;
  const hasRule = (tool: string) => [tool, server, `${server}__*`].some((rule) => rules.includes(rule));
  const tools = REVIEW_TOOLS.map((tool) => `${server}__${tool}`).filter((tool) => !hasRule(tool));
  const decided = [...listOf(data.enabledMcpjsonServers), ...listOf(data.disabledMcpjsonServers)];
  return [
    ...appended(data, ["permissions", "allow"], tools),
    ...appended(data, ["enabledMcpjsonServers"], decided.includes(serverName) ? [] : [serverName]),
  ];
}

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  signs: [".claude", "CLAUDE.md", ".mcp.json"],
  skillsFolder: ".claude/skills",
  server: { file: ".mcp.json", key: "mcpServers", userFile: ".claude.json", refuses: ["comments", "trailing commas"] },
  hook: {
    file: ".claude/settings.json",
    sources: [".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"],
    event: "Stop",
    // Only hooks can use this variable: Claude Code does not expand it in .mcp.json.
    projectFolder: `\${CLAUDE_PROJECT_DIR}`,
    expandedByShell: true,
    grouped: true,
    defaults: { type: "command", timeout: HOOK_TIMEOUT_SECONDS },
    payload: ({ session, cwd }) => ({ hook_event_name: "Stop", session_id: session, cwd, stop_hook_active: false }),
  },
  wokenBy: "hook",
  approval: {
    file: ".claude/settings.json",
    missing: missingApproval,
    extent: "It also approves the server. start_solo, edits and commands are not allowed by this.",
  },
  // Without the empty default, an unset variable would arrive as the literal text of the reference.
  reference: (name) => `\${${name}:-}`,
  expand: expandShellStyle,
  inherits: () => true,
  firstUse: "Start Claude Code in the folder that has .mcp.json, and trust it.",
};
