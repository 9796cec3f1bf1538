import { type Agent, expandShellStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";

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
  // Without the empty default, an unset variable would arrive as the literal text of the reference.
  reference: (name) => `\${${name}:-}`,
  expand: expandShellStyle,
  inherits: () => true,
  firstUse: 'Start Claude Code here, and approve the "maple" server when it asks.',
};
