import { type Agent, expandEditorStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";

export const vscode: Agent = {
  id: "vscode",
  name: "VS Code",
  // The .vscode folder alone proves nothing, since most project templates include one.
  signs: [".vscode/mcp.json", ".github/copilot-instructions.md", ".github/hooks", ".copilot"],
  skillsFolder: ".agents/skills",
  server: {
    file: ".vscode/mcp.json",
    key: "servers",
    defaults: { type: "stdio" },
    projectFolder: `\${workspaceFolder}`,
  },
  hook: {
    file: ".github/hooks/maple.json",
    sources: [".github/hooks/maple.json"],
    event: "Stop",
    projectFolder: ".",
    grouped: false,
    // A hook's `cwd` is relative to the top of the repository.
    defaults: { type: "command", cwd: ".", timeout: HOOK_TIMEOUT_SECONDS },
    ownDialect: true,
    // The Copilot harness asks for a version. With the event spelt `Stop`, both harnesses read this one file.
    fileDefaults: { version: 1 },
    payload: ({ session, cwd }) => ({ hook_event_name: "Stop", session_id: session, cwd, stop_hook_active: false }),
  },
  reference: (name) => `\${env:${name}}`,
  expand: expandEditorStyle,
  inherits: () => true,
  firstUse:
    'In VS Code, start "maple" from "MCP: List Servers", and always allow its tools when asked. An organisation can turn hooks off by policy.',
};
