import { type BranchLog, everyBranchLog, logFile } from "./branch-log.ts";
import { readIfThere } from "./read-if-there.ts";
import type { Repository } from "./repository.ts";
import { gitSync } from "./run.ts";
import { isTrunk } from "./trunk.ts";

const MAX_DETACHED_COMMITS = 200;

/** The branch that was left for this one as it was made. Only that line is looked for, since HEAD's log is long. */
function leftFor(repository: Repository, firstName: string, commit: string): string | undefined {
  const log = readIfThere(logFile(repository, "HEAD"));
  const ending = ` to ${firstName}\n`;
  for (let end = log.lastIndexOf(ending); end > 0; end = log.lastIndexOf(ending, end - 1)) {
    const line = log.slice(log.lastIndexOf("\n", end) + 1, end);
    const from = /\tcheckout: moving from (\S+)$/.exec(line)?.[1];
    if (from && line.startsWith(`${commit} ${commit} `)) return from === commit ? undefined : from;
  }
  return undefined;
}

/** The branches whose work a commit goes on with, where none has ever ended at it, as after commits on a detached HEAD. */
function beneath(repository: Repository, branch: string, commit: string, namesAt: (commit: string) => string[]) {
  const ask = (...args: string[]) =>
    gitSync(repository.root, ...args)
      ?.split("\n")
      .filter(Boolean) ?? [];
  const refs = (...filter: string[]) =>
    ask("for-each-ref", "--format=%(refname)", ...filter, "refs/heads", "refs/remotes")
      .map((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, ""))
      .filter((name) => name !== "HEAD" && name !== branch);
  if (refs("--contains", commit).some((name) => isTrunk(repository, name))) return [];
  const tips = ask("for-each-ref", "--format=%(objectname) %(refname:lstrip=3)", "refs/remotes").map((line) =>
    line.split(" "),
  );
  for (const each of ask("rev-list", "--first-parent", `--max-count=${MAX_DETACHED_COMMITS}`, commit, "--")) {
    const onRemote = tips.flatMap(([tip, name = "HEAD"]) =>
      tip === each && name !== "HEAD" && name !== branch ? [name] : [],
    );
    const names = [...new Set([...namesAt(each), ...onRemote])];
    if (names.length > 0) return names;
  }
  return [];
}

/** The local or remote branches that a branch may have been made from. None where it started from a remote's trunk. */
export function madeFrom(repository: Repository, { branch, entries: [first], formerNames }: BranchLog): string[] {
  const start = /^branch: (?:Created from|copied) (\S+)/i.exec(first?.message ?? "")?.[1];
  if (!first || !start) return [];
  const onRemote = /^(?:refs\/remotes\/[^/]+|origin|upstream)\/(.+)/.exec(start)?.[1];
  if (onRemote) return onRemote === "HEAD" || isTrunk(repository, onRemote) ? [] : [onRemote];
  if (!/^(HEAD|@|[0-9a-f]{7,})$|[~^]/.test(start)) return [start.replace(/^refs\/heads\//, "")];

  const left = leftFor(repository, formerNames.at(-1)?.name ?? branch, first.commit);
  if (left) return [left];
  const others = everyBranchLog(repository).filter((other) => other.branch !== branch);
  const namesAt = (wanted: string) =>
    others
      .filter(({ entries }) => entries.some(({ commit, atMs }) => commit === wanted && atMs <= first.atMs))
      .map((other) => other.branch);
  const there = namesAt(first.commit);
  const names = there.length > 0 ? there : beneath(repository, branch, first.commit, namesAt);
  const trunks = names.filter((name) => isTrunk(repository, name));
  return trunks.length > 0 ? trunks : names;
}
