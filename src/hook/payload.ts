import { existsSync } from "node:fs";

/** One attempt by an agent to stop. */
export interface Stop {
  session: string | undefined;
  transcript: string | undefined;
  /** A folder that exists. */
  cwd: string;
  /** Whether it follows a stop that a hook blocked. */
  follows: boolean;
  /** Whether `follows` is false only at a turn's first stop. Gemini CLI also clears it after any tool call. */
  isFirstKnown: boolean;
  /** Whether the person interrupted the agent, or it failed. */
  interrupted: boolean;
}

const text = (value: unknown) => (typeof value === "string" && value && !value.includes("\0") ? value : undefined);

function parseObject(input: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(input.trim()));
  } catch {
    return {};
  }
}

/**
 * Reads any agent's payload. Cursor and VS Code also run the hooks in Claude Code's settings, with payloads of their
 * own and no limit, so a hook that knew only the names of its own dialect would block them for ever.
 */
export function parsePayload(input: string, exists: (path: string) => boolean = existsSync): Stop {
  const payload = parseObject(input);
  const {
    hook_event_name: event,
    stop_hook_active: active,
    loop_count: loops,
    workspace_roots: roots,
    status,
  } = payload;
  // Cursor spells a Windows folder /c:/like/this.
  const root = Array.isArray(roots) ? text(roots[0])?.replace(/^\/(?=[a-z]:)/i, "") : undefined;
  const fromCursor = active === undefined && typeof loops === "number";
  const cwd = text(payload.cwd) ?? root;
  const session = text(payload.session_id) ?? text(payload.sessionId) ?? text(payload.conversation_id);
  return {
    session,
    transcript: text(payload.transcript_path),
    cwd: cwd && exists(cwd) ? cwd : process.cwd(),
    follows: fromCursor ? loops > 0 : active === true,
    isFirstKnown: !session || fromCursor || (active !== undefined && event !== "AfterAgent"),
    interrupted: event === "StopFailure" || (active === undefined && (status === "aborted" || status === "error")),
  };
}
