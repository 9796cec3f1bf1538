import { createHash, randomBytes } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { stat } from "node:fs/promises";
import { hostname, uptime } from "node:os";

/** A write takes milliseconds, so this leaves room for a stalled disk and for clocks that differ a little. */
const FOREIGN_OWNER_DEAD_AFTER_MS = 10_000;

// Positions in /proc/<pid>/stat, counted from after the process's name.
const STATE_FIELD = 0;
const START_TIME_FIELD = 19;
const ZOMBIE = "Z";

function fromProc(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** On Linux: when the process began, which tells it from a later one with its id, and whether it has ended unreaped. */
function inspect(pid: number): { started: string; ended: boolean } {
  const fields = fromProc(() => readFileSync(`/proc/${pid}/stat`, "utf8"))
    .replace(/^.*\) /s, "")
    .split(" ");
  return { started: fields[START_TIME_FIELD] ?? "", ended: fields[STATE_FIELD] === ZOMBIE };
}

// Process ids mean something only on one host, in one container.
const place = createHash("sha1")
  .update(hostname() + fromProc(() => readlinkSync("/proc/self/ns/pid")))
  .digest("hex")
  .slice(0, 12);
export const thisProcess = `${place}-${process.pid}-${inspect(process.pid).started}`;

export function newOwnerName(): string {
  return `${thisProcess}-${randomBytes(6).toString("hex")}`;
}

function isRunning(pid: number, started: string | undefined): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
  }
  const now = inspect(pid);
  return !now.ended && (!now.started || now.started === started);
}

/** Whether the process with this name ran here, and runs no longer. */
export function hasEnded(owner: string): boolean {
  const [ownerPlace, pid, started] = owner.split("-");
  return ownerPlace === place && !isRunning(Number(pid), started);
}

/** Whether the owner with this name, who made `path`, will never come back for it. */
export async function isDead(owner: string, path: string): Promise<boolean> {
  const info = await stat(path).catch(() => undefined);
  if (!info) return false;
  const ageMs = Date.now() - info.mtimeMs;
  const [ownerPlace, , started] = owner.split("-");
  if (ownerPlace !== place) return ageMs > FOREIGN_OWNER_DEAD_AFTER_MS;
  const fromEarlierBoot = !started && ageMs > uptime() * 1000;
  return fromEarlierBoot || hasEnded(owner);
}
