import { type Agent, HOOK_TIMEOUT_SECONDS } from "./agent.ts";
import { claude } from "./claude.ts";

/** Codex passes only these of the shell's variables to a server, unless `env_vars` lists more. */
const INHERITED = new Set([
  "APPDATA",
  "COMSPEC",
  "HOME",
  "LANG",
  "LC_ALL",
  "LOCALAPPDATA",
  "LOGNAME",
  "PATH",
  "PATHEXT",
  "SHELL",
  "SYSTEMROOT",
  "TEMP",
  "TERM",
  "TMP",
  "TMPDIR",
  "TZ",
  "USER",
  "USERNAME",
  "USERPROFILE",
]);

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  signs: [".codex"],
  skillsFolder: ".agents/skills",
  server: {
    file: ".codex/config.toml",
    key: "mcp_servers",
    userFile: ".codex/config.toml",
    // By default Codex allows 10 s to start and 60 s for a call, which is too tight for a 55 s wait or a replay.
    defaults: { startup_timeout_sec: 30, tool_timeout_sec: 120 },
  },
  hook: {
    file: ".codex/hooks.json",
    sources: [".codex/hooks.json", ".codex/config.toml", "~/.codex/hooks.json", "~/.codex/config.toml"],
    event: "Stop",
    fromMainCheckout: true,
    grouped: true,
    defaults: { type: "command", timeout: HOOK_TIMEOUT_SECONDS },
    payload: (stop) => ({ ...claude.hook.payload(stop), turn_id: stop.session }),
  },
  expand: (text) => text,
  inherits: (name) => INHERITED.has(name.toUpperCase()),
  firstUse: "In Codex, trust this project and approve the hook with /hooks. Until then it is skipped without a word.",
};
