import { readdirSync, readlinkSync } from "node:fs";
import { x } from "tinyexec";
import { readIfThere } from "../../git/read-if-there.ts";
import { MapleError, messageOf } from "../../review/error.ts";
import type { TurnStarter } from "./listener.ts";

const QUEUE_TIMEOUT_MS = 15_000;
/** A line of /proc/net/unix for a connection that a server has accepted: it is connected, and has the server's path. */
const ACCEPTED = /^\S+ \S+ \S+ \S+ \S+ 03 +(?<inode>\d+) \S/gm;

function targetOf(link: string): string {
  try {
    return readlinkSync(link);
  } catch {
    return "";
  }
}

/**
 * Codex runs its threads in a daemon, which keeps one for a minute after its window has closed. A turn started then
 * would run unseen. The daemon does not say who is attached, but Linux shows whether anybody is.
 */
function hasNoWindow(codex: number): boolean {
  if (!readIfThere(`/proc/${codex}/cmdline`).includes("--managed-daemon")) return false;
  try {
    const open = new Set(readdirSync(`/proc/${codex}/fd`).map((fd) => targetOf(`/proc/${codex}/fd/${fd}`)));
    const accepted = [...readIfThere(`/proc/${codex}/net/unix`).matchAll(ACCEPTED)];
    return !accepted.some(({ groups }) => open.has(`socket:[${groups?.inode}]`));
  } catch {
    // A process may hide its descriptors.
    return false;
  }
}

/** Starts turns in a thread of the Codex that started this process. */
export function codexThread(thread: string): TurnStarter {
  return {
    isOpen: () => !hasNoWindow(process.ppid),
    async start(message) {
      const args = ["queue", `--thread=${thread}`, `--message=${message}`];
      try {
        // On Windows, npm installs `codex` as a .cmd file, which Node's own `execFile` does not start.
        const { exitCode, stderr } = await x("codex", args, { timeout: QUEUE_TIMEOUT_MS, nodePath: false });
        if (exitCode !== 0) throw new Error(stderr.trim() || "it did not finish");
      } catch (cause) {
        throw new MapleError("cannot_wake", {
          problem: `Maple could not wake Codex with \`codex queue\` (${messageOf(cause)}).`,
          fix: "Put a current `codex` on PATH, or run `maple work`.",
          cause,
        });
      }
    },
  };
}
