import { type Table, valueAt } from "../edit/format.ts";
import { type Agent, HOOK_TIMEOUT_SECONDS } from "./agent.ts";
import { claude } from "./claude.ts";
import { REVIEW_TOOLS } from "./review-tools.ts";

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

function missingApproval(data: Table, serverName: string) {
  const server = ["mcp_servers", serverName];
  if (valueAt(data, [...server, "default_tools_approval_mode"]) !== undefined) return [];
  return REVIEW_TOOLS.map((tool) => ({ path: [...server, "tools", tool, "approval_mode"], value: "approve" })).filter(
    ({ path }) => valueAt(data, path) === undefined,
  );
}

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
    // The server wakes Codex with `codex queue`, which finds the session through CODEX_HOME.
    variables: ["CODEX_HOME", "https_proxy", "http_proxy", "no_proxy"],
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
  wokenBy: "server",
  approval: {
    file: ".codex/config.toml",
    missing: missingApproval,
    extent: "start_solo, edits and commands are not allowed by this.",
  },
  expand: (text) => text,
  inherits: (name) => INHERITED.has(name.toUpperCase()),
  firstUse: "In Codex, trust this project and approve the hook with /hooks. Until then it is skipped without a word.",
};
