import { type Agent, HOOK_TIMEOUT_SECONDS } from "./agent.ts";
import { claude } from "./claude.ts";

const INHERITED =
  /^(HOME|LOGNAME|PATH|PATHEXT|SHELL|USER|USERNAME|USERPROFILE|LANG|LC_ALL|TERM|TMPDIR|TEMP|TMP|TZ|COMSPEC|SYSTEMROOT|(LOCAL)?APPDATA)$/i;

export const codex: Agent = {
  id: "codex",
  name: "Codex",
  signs: [".codex"],
  skillsFolder: ".agents/skills",
  server: {
    file: ".codex/config.toml",
    key: "mcp_servers",
    userFile: ".codex/config.toml",
    // Codex allows 10 s to start and 60 s for a call, which leaves a wait of 55 s or a replay no room.
    defaults: { startup_timeout_sec: 30, tool_timeout_sec: 120 },
  },
  hook: {
    file: ".codex/hooks.json",
    sources: [".codex/hooks.json", ".codex/config.toml", "~/.codex/hooks.json", "~/.codex/config.toml"],
    event: "Stop",
    grouped: true,
    defaults: { type: "command", timeout: HOOK_TIMEOUT_SECONDS },
    payload: (stop) => ({ ...claude.hook.payload(stop), turn_id: stop.session }),
  },
  expand: (text) => text,
  inherits: (name) => INHERITED.test(name),
  firstUse: "In Codex, trust this project and approve the hook with /hooks. Until then it is skipped without a word.",
};
