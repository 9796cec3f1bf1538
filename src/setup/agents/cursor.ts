import { type Agent, expandEditorStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";

export const cursor: Agent = {
  id: "cursor",
  name: "Cursor",
  signs: [".cursor", ".cursorrules"],
  skillsFolder: ".agents/skills",
  server: {
    file: ".cursor/mcp.json",
    key: "mcpServers",
    userFile: ".cursor/mcp.json",
    defaults: { type: "stdio" },
    projectFolder: `\${workspaceFolder}`,
    startsOutsideProject: true,
  },
  hook: {
    file: ".cursor/hooks.json",
    sources: [".cursor/hooks.json", "~/.cursor/hooks.json"],
    event: "stop",
    projectFolder: ".",
    grouped: false,
    // By default Cursor lets a hook send the agent back five times, but Maple's hook tries eight times.
    defaults: { timeout: HOOK_TIMEOUT_SECONDS, loop_limit: 8 },
    ownDialect: true,
    fileDefaults: { version: 1 },
    payload: ({ session, cwd }) => ({
      hook_event_name: "stop",
      conversation_id: session,
      workspace_roots: [cwd],
      status: "completed",
      loop_count: 0,
    }),
  },
  reference: (name) => `\${env:${name}}`,
  expand: expandEditorStyle,
  inherits: () => true,
  firstUse:
    'In Cursor, trust this workspace, turn on the "maple" server in its MCP settings, and allow its tools there.',
};
