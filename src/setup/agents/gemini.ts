import { type Agent, expandShellStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";

/** Gemini CLI hides a variable from a server if its name contains one of these. */
const SECRET_WORDS = ["TOKEN", "SECRET", "PASSWORD", "KEY", "AUTH", "CREDENTIAL"];

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini CLI",
  signs: [".gemini", "GEMINI.md"],
  skillsFolder: ".agents/skills",
  server: {
    file: ".gemini/settings.json",
    key: "mcpServers",
    userFile: ".gemini/settings.json",
    // Gemini CLI reads a project's settings only from the folder in which it starts.
    projectFolder: ".",
    refuses: ["a byte-order mark", "trailing commas"],
  },
  hook: {
    file: ".gemini/settings.json",
    sources: [".gemini/settings.json", "~/.gemini/settings.json"],
    event: "AfterAgent",
    projectFolder: ".",
    grouped: true,
    defaults: { name: "maple", type: "command", timeout: HOOK_TIMEOUT_SECONDS * 1000 },
    timeoutUnitMs: 1,
    // Gemini hides tokens from hooks in GitHub Actions, and wherever its redaction is turned on.
    namesToken: true,
    payload: ({ session, cwd }) => ({
      hook_event_name: "AfterAgent",
      session_id: session,
      cwd,
      stop_hook_active: false,
    }),
  },
  reference: (name) => `\${${name}:-}`,
  expand: (text, env) =>
    expandShellStyle(text, env).replace(/\$(\w+)/g, (literal, name: string) => env[name] ?? literal),
  inherits: (name) => !SECRET_WORDS.some((word) => name.toUpperCase().includes(word)),
  firstUse: "Start Gemini CLI in this folder and trust it. In an untrusted folder it starts no server.",
};
