import type { Env } from "../../config/variables.ts";
import { type Table, valueAt } from "../edit/format.ts";
import { type Agent, expandShellStyle, HOOK_TIMEOUT_SECONDS } from "./agent.ts";

const SECRET_NAME = /TOKEN|SECRET|PASSW(OR)?D|KEY|AUTH|CRED(ENTIAL|S)|PRIVATE|CERT|^AWS_DEFAULT_REGION$/i;
const ADDRESS_WITH_PASSWORD = /:\/\/[^:\s]+:[^@\s]+@/;
const BASIC_NAME = /^(PATH|PATHEXT|HOME|USERPROFILE|USER|LOGNAME|LANG|SHELL|COMSPEC|SYSTEMROOT|TERM|TE?MP|TMPDIR)$/i;

/** In GitHub Actions, Gemini CLI hides nearly every variable, from servers and from hooks. */
const hiddenInActions = (name: string, shell: Env) => Boolean(shell.GITHUB_SHA) && !BASIC_NAME.test(name);

/** Anywhere, it hides from a server what looks like a secret. */
const looksSecret = (name: string, shell: Env) =>
  SECRET_NAME.test(name) || ADDRESS_WITH_PASSWORD.test(shell[name] ?? "");

/**
 * Trust is for a whole server. The list `tools.allowed` can name single tools, but it is deprecated, and a project's
 * list replaces the user's own.
 */
function missingApproval(data: Table, serverName: string) {
  const path = ["mcpServers", serverName, "trust"];
  return valueAt(data, path) === undefined ? [{ path, value: true }] : [];
}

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
    withholds: hiddenInActions,
    payload: ({ session, cwd }) => ({
      hook_event_name: "AfterAgent",
      session_id: session,
      cwd,
      stop_hook_active: false,
    }),
  },
  approval: {
    file: ".gemini/settings.json",
    missing: missingApproval,
    extent:
      "Gemini CLI trusts a server as a whole, so that includes start_solo. Edits and commands are not allowed by this.",
  },
  reference: (name) => `\${${name}:-}`,
  expand: (text, env) =>
    expandShellStyle(text, env).replace(/\$(\w+)/g, (literal, name: string) => env[name] ?? literal),
  inherits: (name, shell) => !looksSecret(name, shell) && !hiddenInActions(name, shell),
  firstUse:
    "Start Gemini CLI in the folder that has .gemini, and trust it. In an untrusted folder it starts no server.",
};
