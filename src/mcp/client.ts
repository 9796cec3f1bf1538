import type { Env } from "../config/variables.ts";
import { oneLine } from "../review/describe.ts";
import type { Whereabouts } from "../stores/file/board-file.ts";

/** What a tool call shows of who made it. */
export interface Caller {
  info: { name: string; title?: string | undefined } | undefined;
  meta: Readonly<Record<string, unknown>> | undefined;
  /** By which the client may cancel the call. */
  requestId: string | number;
}

export interface McpClient {
  /** For people. */
  name: string;
  whereabouts: Whereabouts;
  /** The Codex thread that can be woken. A subagent's is left alone. */
  thread?: string | undefined;
}

const text = (value: unknown) => (typeof value === "string" && value ? value : undefined);

/** What people call a client. */
export function clientName(info: Caller["info"]): string {
  if (info?.name === "codex-mcp-client") return "Codex";
  if (info?.name === "claude-code") return "Claude Code";
  return info?.name.startsWith("gemini-cli") ? "Gemini CLI" : oneLine(info?.title ?? info?.name ?? "An agent", 60);
}

export function clientOf({ info, meta }: Caller, env: Env): McpClient {
  const name = clientName(info);
  if (info?.name === "codex-mcp-client") {
    // One process may hold several threads, each with a server of its own.
    const thread = text(meta?.threadId);
    const session = text(meta?.sessionId) ?? thread;
    return {
      name,
      whereabouts: { session, mayBeMissed: !session },
      thread: thread === session ? thread : undefined,
    };
  }
  const client = process.ppid;
  if (info?.name === "claude-code") {
    // After /clear the hook has another session's id, and only the process is the same. Under npx, that is not our parent.
    const session = text(env.CLAUDE_CODE_SESSION_ID);
    return {
      name,
      whereabouts: { client, session, mayBeMissed: !session || env.npm_command === "exec" },
    };
  }
  return { name, whereabouts: { client, mayBeMissed: true } };
}
