import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { HOME_NAME } from "../../git/outside-home.ts";
import { readIfThere } from "../../git/read-if-there.ts";
import { OFF_LIMITS } from "../copy/off-limits.ts";
import type { WorkRun } from "../run/run-file.ts";
import { RUN_TOOLS } from "../run/tools.ts";
import { type HeadlessClient, mcpConfig } from "./client.ts";

/** Git ignores this file, so the copy would lack the rules that a person keeps in it. */
const LOCAL_SETTINGS = ".claude/settings.local.json";

/**
 * Patterns for all that the checkout has beside the copy, for where a person's settings allow every edit. A rule on the
 * whole checkout would cover the copy too.
 */
function checkoutsFiles({ root }: WorkRun): string[] {
  const top = root.replaceAll(sep, "/").replace(/^([A-Z]):/i, (_drive, letter) => `/${letter.toLowerCase()}`);
  const names = readdirSync(root).filter((name) => name !== HOME_NAME);
  const paths = names.map((name) => `/${top}/${name}`.replace(/[\\*?[\]()]/g, "\\$&"));
  return paths.flatMap((path) => [path, `${path}/**`]);
}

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
      deny: [...offLimits.map((pattern) => `./**/${pattern}`), ...checkoutsFiles(run)].map((path) => `Edit(${path})`),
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
