import { join } from "node:path";
import { readIfThere } from "../../git/read-if-there.ts";
import { OFF_LIMITS } from "../copy/off-limits.ts";
import { RUN_TOOLS } from "../run/tools.ts";
import { type HeadlessClient, mcpConfig } from "./client.ts";

/** Git ignores this file, so the copy would lack the rules that a person keeps in it. */
const LOCAL_SETTINGS = ".claude/settings.local.json";

export const claudeClient: HeadlessClient = {
  id: "claude",
  name: "Claude Code",
  program: "claude",
  cures: {
    install: "Install it with `npm install -g @anthropic-ai/claude-code`",
    signIn: "Run `claude auth login`, or set ANTHROPIC_API_KEY to a key that works.",
  },
  launch(run, server) {
    const offLimits = [...OFF_LIMITS.folders.map((name) => `${name}/**`), ...OFF_LIMITS.files];
    const permissions = {
      allow: ["Edit(./**)", ...RUN_TOOLS.map((tool) => `mcp__maple__${tool}`)],
      deny: offLimits.map((pattern) => `Edit(./**/${pattern})`),
    };
    const local = readIfThere(join(run.root, run.project, LOCAL_SETTINGS));
    return {
      args: [
        "--print",
        "--output-format=stream-json",
        "--verbose",
        // Whatever is not allowed is refused, whichever mode the settings ask for.
        "--permission-mode=dontAsk",
        "--tools=Read,Glob,Grep,Edit,Write",
        `--settings=${join(run.folder, "settings.json")}`,
        `--mcp-config=${join(run.folder, "mcp.json")}`,
        "--strict-mcp-config",
      ],
      runFiles: { "settings.json": JSON.stringify({ permissions }), "mcp.json": mcpConfig(server) },
      ...(local && { copyFiles: { [LOCAL_SETTINGS]: local } }),
    };
  },
};
