import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { basename } from "node:path";

/** The commands that read the branch or the files, and later write on the strength of that. A pager's `log` is none. */
const WRITERS = "am checkout cherry-pick commit merge pull rebase reset revert stash switch".split(" ");
const OPTIONS_WITH_VALUE = ["-c", "-C", "--git-dir", "--work-tree", "--namespace", "--config-env"];

interface ListedProcess {
  pid: number;
  parent: number;
  args: string[];
}

function fromProc(pid: number): ListedProcess[] {
  try {
    const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    return [{ pid, parent, args: readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0") }];
  } catch {
    // It has ended.
    return [];
  }
}

const outputOf = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: "utf8", maxBuffer: 1024 ** 3 }).stdout ?? "";

function listProcesses(): ListedProcess[] {
  if (process.platform === "win32") return [];
  if (process.platform === "linux") return readdirSync("/proc").map(Number).filter(Boolean).flatMap(fromProc);
  return outputOf("ps", "-A", "-ww", "-o", "pid=,ppid=,command=")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, ...args]) => ({ pid: Number(pid), parent: Number(parent), args }));
}

function folderOf(pid: number): string | undefined {
  if (process.platform !== "linux")
    return /^n(.+)/m.exec(outputOf("lsof", "-a", "-d", "cwd", "-Fn", "-p", `${pid}`))?.[1];
  try {
    return readlinkSync(`/proc/${pid}/cwd`);
  } catch {
    // It has ended, or is another user's.
    return undefined;
  }
}

function subcommandOf([program = "", ...args]: string[]): string | undefined {
  if (basename(program) !== "git") return undefined;
  return args.find((arg, at) => !arg.startsWith("-") && !OPTIONS_WITH_VALUE.includes(args[at - 1] ?? ""));
}

/**
 * A git command that is changing this checkout, such as `git commit`. That one holds no lock while its hook or its editor
 * runs, and fails afterwards if the branch has moved. Git works from the top of the checkout wherever it was started.
 */
export function runningGitCommand(root: string): string | undefined {
  const all = listProcesses();
  // A hook may have started `maple work`, and its git command ends only after that.
  const ancestors = new Set([process.pid]);
  for (const known of ancestors) for (const { pid, parent } of all) if (pid === known) ancestors.add(parent);
  for (const { pid, args } of all) {
    const name = subcommandOf(args) ?? "";
    if (WRITERS.includes(name) && !ancestors.has(pid) && folderOf(pid) === realpathSync(root)) return `git ${name}`;
  }
  return undefined;
}
