import { MapleError } from "../review/error.ts";

export interface StopOutcome {
  /** For the agent, who is to go on working. */
  block?: string | undefined;
  /** For the person. */
  notice?: string | undefined;
}

type Dialect = (outcome: StopOutcome) => object;

// No one object serves all: Codex refuses the keys that Cursor and VS Code need.
const decides =
  (decision: string): Dialect =>
  ({ block, notice }) => ({ ...(block && { decision, reason: block }), systemMessage: notice });

const DIALECTS = new Map<string, Dialect>([
  ["claude", decides("block")],
  ["codex", decides("block")],
  ["gemini", decides("deny")],
  ["cursor", ({ block }) => ({ followup_message: block })],
  [
    "vscode",
    // VS Code's Copilot harness reads the decision at the top, and its Local harness inside `hookSpecificOutput`.
    ({ block, notice }) => ({
      ...decides("block")({ block, notice }),
      hookSpecificOutput: block && { hookEventName: "Stop", decision: "block", reason: block },
    }),
  ],
]);

/** The dialect that `--agent NAME` asks for, or Claude Code's. */
export function dialectFor(args: readonly string[]): Dialect {
  const name = args.length === 0 ? "claude" : /^--agent[= ](\w+)$/.exec(args.join(" "))?.[1];
  const dialect = DIALECTS.get(name ?? "");
  if (dialect) return dialect;
  throw new MapleError("unknown_agent", {
    problem: `Maple's stop hook does not take ${JSON.stringify(args.join(" "))}.`,
    fix: "Give it no arguments for Claude Code, or --agent with cursor, codex, gemini or vscode.",
  });
}
