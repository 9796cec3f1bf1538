import { type BranchLog, everyBranchLog, logFile } from "./branch-log.ts";
import { readIfThere } from "./read-if-there.ts";
import type { Repository } from "./repository.ts";
import { isTrunk } from "./trunk.ts";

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

/** The local or remote branches that a branch may have been made from. None where it started from a remote's trunk. */
export function madeFrom(repository: Repository, { branch, entries: [first], formerNames }: BranchLog): string[] {
  const start = /^branch: (?:Created from|copied) (\S+)/i.exec(first?.message ?? "")?.[1];
  if (!first || !start) return [];
  const onRemote = /^(?:refs\/remotes\/[^/]+|origin|upstream)\/(.+)/.exec(start)?.[1];
  if (onRemote) return onRemote === "HEAD" || isTrunk(repository, onRemote) ? [] : [onRemote];
  if (!/^(HEAD|@|[0-9a-f]{7,})$|[~^]/.test(start)) return [start.replace(/^refs\/heads\//, "")];

  const left = leftFor(repository, formerNames.at(-1)?.name ?? branch, first.commit);
  if (left) return [left];
  const wasThere = ({ entries }: BranchLog) =>
    entries.some(({ commit, atMs }) => commit === first.commit && atMs <= first.atMs);
  const names = everyBranchLog(repository)
    .filter((other) => other.branch !== branch && wasThere(other))
    .map((other) => other.branch);
  const trunks = names.filter((name) => isTrunk(repository, name));
  return trunks.length > 0 ? trunks : names;
}
