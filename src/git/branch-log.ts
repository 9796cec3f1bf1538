import { existsSync, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { readIfThere } from "./read-if-there.ts";
import type { Repository } from "./repository.ts";
import { gitSync } from "./run.ts";

// Git moves a branch's reflog along when it renames the branch, and deletes it with the branch. So the log tells a
// branch from another that has, or had, the same name.

export interface LogEntry {
  commit: string;
  /** Git records whole seconds. */
  atMs: number;
  message: string;
}

export interface FormerName {
  name: string;
  /** The end of the second in which the branch last gave the name up. */
  untilMs: number;
  /** Differs from that of any other time that a branch gave this name up. */
  key: string;
}

export interface BranchLog {
  branch: string;
  /** Oldest first. */
  entries: LogEntry[];
  formerNames: FormerName[];
  /** It had its present name by this time. */
  namedAtMs: number;
}

const SECOND_MS = 1_000;
/** The clock that dates files lags by up to a tick. */
const FILE_CLOCK_LAG_MS = 20;
const IN_FILE = /^\w+ (?<commit>\w+) .*?> (?<seconds>\d+) [+-]\d+(?:\t(?<message>.*))?$/gm;
const FROM_GIT = /^(?<commit>\w+) \S*@\{(?<seconds>\d+)\} ?(?<message>.*)$/gm;
const RENAMED = /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/i;

const hasReftable = ({ gitFolder }: Repository) => existsSync(join(gitFolder, "reftable"));
export const logFile = ({ gitFolder }: Repository, ref: string) => join(gitFolder, "logs", ref);

function parse(text: string, pattern: RegExp): LogEntry[] {
  return [...text.matchAll(pattern)].map(({ groups: { commit = "", seconds, message = "" } = {} }) => ({
    commit,
    atMs: Number(seconds) * SECOND_MS,
    message,
  }));
}

function entriesOf(repository: Repository, ref: string): LogEntry[] {
  if (!hasReftable(repository)) return parse(readIfThere(logFile(repository, ref)), IN_FILE);
  const log = gitSync(repository.root, "log", "--walk-reflogs", "--date=unix", "--format=%H %gd %gs", ref, "--");
  return parse(log ?? "", FROM_GIT).reverse();
}

/** The end of the first entry's second, unless the file's own time is within that second and so says more. */
function madeBy(file: string, { atMs }: LogEntry): number {
  const bornMs = statSync(file, { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return Math.min(bornMs >= atMs ? bornMs + FILE_CLOCK_LAG_MS : Number.POSITIVE_INFINITY, atMs + SECOND_MS);
}

/** The earliest that a branch can have been made. */
export function madeNoEarlierThan(repository: Repository, { branch, entries: [first] }: BranchLog): number {
  const atMs = first?.atMs ?? 0;
  const bornMs = statSync(logFile(repository, `refs/heads/${branch}`), { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  return bornMs >= atMs && bornMs < atMs + SECOND_MS ? Math.floor(bornMs) : atMs;
}

/** Whether something may be from before a branch had its name. */
export const predates = (time: string | undefined, { namedAtMs }: BranchLog) => !(Date.parse(time ?? "") >= namedAtMs);

/** Undefined where there is no such branch, or git keeps no log of it. */
export function branchLog(repository: Repository, branch: string): BranchLog | undefined {
  // The name may come from a browser, and no branch has this in its name.
  if (branch.includes("..")) return undefined;
  const all = entriesOf(repository, `refs/heads/${branch}`);
  // A copy starts with the original's log, and has none of the original's names.
  const copiedAt = all.findLastIndex(({ message }) => /^Branch: copied /i.test(message));
  const entries = all.slice(Math.max(copiedAt, 0));
  if (!entries[0]) return undefined;

  const formerNames = new Map<string, FormerName>();
  const timesLeft = new Map<string, number>();
  let namedAtMs = madeBy(logFile(repository, `refs/heads/${branch}`), entries[0]);
  for (const { message, atMs } of entries) {
    const [, name, to] = RENAMED.exec(message) ?? [];
    if (!name || name === to) continue;
    const event = `${atMs} ${name} ${to}`;
    timesLeft.set(event, (timesLeft.get(event) ?? 0) + 1);
    namedAtMs = atMs + SECOND_MS;
    formerNames.set(name, { name, untilMs: namedAtMs, key: `${event} ${timesLeft.get(event)}` });
  }
  formerNames.delete(branch);
  return { branch, entries, formerNames: [...formerNames.values()].reverse(), namedAtMs };
}

function loggedBranches(repository: Repository): string[] {
  if (hasReftable(repository)) {
    return gitSync(repository.root, "for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")?.split("\n") ?? [];
  }
  const folder = logFile(repository, "refs/heads");
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return paths.map((path) => path.replaceAll(sep, "/"));
}

/** This reads a file for each branch, so the Stop hook's usual path does without it. */
export function everyBranchLog(repository: Repository): BranchLog[] {
  return loggedBranches(repository).flatMap((branch) => branchLog(repository, branch) ?? []);
}

/** Whether any branch has had another name. It parses nothing, which makes it much quicker than asking each log. */
export function hasRenames(repository: Repository): boolean {
  const mentionsOne = (branch: string) =>
    readIfThere(logFile(repository, `refs/heads/${branch}`)).includes("\tBranch: renamed ");
  return hasReftable(repository) || loggedBranches(repository).some(mentionsOne);
}

/** The branch that was the last to give up a name. */
export function heirOf(repository: Repository, name: string): BranchLog | undefined {
  const leftAtMs = ({ formerNames }: BranchLog) => formerNames.find((former) => former.name === name)?.untilMs ?? 0;
  const heirs = everyBranchLog(repository).filter((log) => leftAtMs(log) > 0);
  return heirs.sort((a, b) => leftAtMs(b) - leftAtMs(a))[0];
}
