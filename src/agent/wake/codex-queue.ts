import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { MapleError, messageOf } from "../../review/error.ts";

const QUEUE_TIMEOUT_MS = 15_000;

/** Starts a turn in an idle Codex thread. In a busy one, the message waits for the turn to end. */
export async function queueInCodex(thread: string, message: string): Promise<void> {
  try {
    await promisify(execFile)("codex", ["queue", `--thread=${thread}`, `--message=${message}`], {
      timeout: QUEUE_TIMEOUT_MS,
    });
  } catch (cause) {
    throw new MapleError("cannot_wake", {
      problem: `Maple could not wake Codex with \`codex queue\` (${messageOf(cause)}).`,
      fix: "Put a current `codex` on PATH, or run `maple work`.",
      cause,
    });
  }
}
