import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MapleError, messageOf } from "../review/error.ts";
import { wideHash } from "../review/quick-hash.ts";

function readCount(file: string): number {
  try {
    return Math.max(0, Number.parseInt(readFileSync(file, "utf8"), 10) || 0);
  } catch {
    return 0;
  }
}

/** How many stops in a row were blocked. Each run of the hook is a new process, so the count is a file. */
export function blockCount(key: string) {
  const folder = join(tmpdir(), "maple-stop-hook");
  const file = join(folder, wideHash(`${process.getuid?.()} ${key}`));
  return {
    read: () => readCount(file),

    write(count: number): void {
      try {
        // Like the temporary folder itself, since every user of the machine shares it.
        if (mkdirSync(folder, { recursive: true })) chmodSync(folder, 0o1777);
        rmSync(file, { force: true });
        writeFileSync(file, String(count), { flag: "wx" });
      } catch (cause) {
        throw new MapleError("count_unwritable", {
          problem: `Maple's stop hook cannot keep its count in ${folder} (${messageOf(cause)}), so it lets the agent stop.`,
          fix: "Make that folder writable, or set TMPDIR to one that is.",
          cause,
        });
      }
    },

    clear(): void {
      if (readCount(file) > 0) rmSync(file, { force: true });
    },
  };
}
