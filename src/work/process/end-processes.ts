import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** How long a process has to end by itself, after SIGTERM. */
const GRACE_MS = 2_000;
const LOOK_MS = 50;
const MAX_ROUNDS_OF_SIGKILL = 20;

interface LiveProcess {
  pid: number;
  parent: number;
  group: number;
  /** Its environment, with `separator` around each variable. */
  variables: string;
}

const separator = process.platform === "linux" ? "\0" : " ";

function fromProc(pid: number): LiveProcess[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const [state, parent, group] = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
    if (state === "Z") return [];
    const variables = `\0${readFileSync(`/proc/${pid}/environ`, "utf8")}`;
    return [{ pid, parent: Number(parent), group: Number(group), variables }];
  } catch {
    // It has ended, or is another user's.
    return [];
  }
}

function liveProcesses(): LiveProcess[] {
  if (process.platform === "linux") return readdirSync("/proc").map(Number).filter(Boolean).flatMap(fromProc);
  const withEnvironment = process.platform === "darwin" ? "-E" : "-e";
  const args = ["-A", "-ww", withEnvironment, "-o", "pid=,ppid=,pgid=,stat=,command="];
  const lines = spawnSync("ps", args, { encoding: "utf8", maxBuffer: 1024 ** 3 }).stdout?.split("\n") ?? [];
  return lines.flatMap((line) => {
    const [, pid, parent, group, state, rest] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S+)(.*)/.exec(line) ?? [];
    if (!pid || state?.startsWith("Z")) return [];
    return { pid: Number(pid), parent: Number(parent), group: Number(group), variables: `${rest} ` };
  });
}

/** What an agent has started. Its commands often leave its group and outlive their parents, but keep its variables. */
export interface ProcessFamily {
  /** The agent, which leads a process group of its own. */
  leader?: number | undefined;
  /** A variable that only this family has, as `NAME=value`. */
  mark: string;
}

function membersOf({ leader, mark }: ProcessFamily, known: readonly number[]): number[] {
  const all = liveProcesses().filter(({ pid }) => pid !== process.pid);
  const isMember = ({ pid, group, variables }: LiveProcess) =>
    group === leader || known.includes(pid) || variables.includes(separator + mark + separator);
  const members = new Set(all.filter(isMember).map(({ pid }) => pid));
  // A set's loop also visits what is added during it.
  for (const member of members) for (const { pid, parent } of all) if (parent === member) members.add(pid);
  return [...members];
}

function signal(pids: readonly number[], name: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch {
      // It has ended since it was listed.
    }
  }
}

/** Ends every process of a family, and waits until they are gone. */
export async function endProcesses(family: ProcessFamily): Promise<void> {
  if (process.platform === "win32") {
    if (family.leader) spawnSync("taskkill", ["/pid", String(family.leader), "/t", "/f"], { windowsHide: true });
    return;
  }
  let members = membersOf(family, []);
  signal(members, "SIGTERM");
  const killAtMs = Date.now() + GRACE_MS;
  for (let rounds = 0; members.length > 0 && rounds < MAX_ROUNDS_OF_SIGKILL; ) {
    if (Date.now() > killAtMs) {
      signal(members, "SIGKILL");
      rounds++;
    }
    await sleep(LOOK_MS);
    members = membersOf(family, members);
  }
}
