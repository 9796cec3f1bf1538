import { madeNoEarlierThan } from "../../git/branch-log.ts";
import type { Comment } from "../../review/comment.ts";
import { choiceIn } from "./choice.ts";
import type { Doubt, FollowSetting, Leads } from "./setting.ts";
import { choiceCommand, quoted } from "./wording.ts";

/** Git keeps nothing of a deleted branch, so only their age tells its comments from those of a new one with its name. */
export function doubtAboutNamesake(
  { repository, home }: FollowSetting,
  { log, config, sources }: Leads,
  open: readonly Comment[],
): Doubt | undefined {
  if (!repository || !log || choiceIn(config) || sources.some(({ joins }) => joins)) return undefined;
  const names = [log.branch, ...log.formerNames.map(({ name }) => name)];
  const start = /^branch: (?:Created from|copied) (\S+)/i.exec(log.entries[0]?.message ?? "")?.[1];
  // A copy of the remote's branch of this name is the same work, and a log that has expired tells no age.
  if (!start || names.some((name) => start.endsWith(`/${name}`))) return undefined;
  const madeAtMs = madeNoEarlierThan(repository, log);
  const older = open.filter(({ branch, createdAt = "" }) => names.includes(branch) && Date.parse(createdAt) < madeAtMs);
  if (older.length === 0) return undefined;
  const cure = home ? "`maple clear` deletes this branch's whole review" : "resolve them";
  return {
    message: `${older.length} open Maple review comment(s) are older than the branch ${quoted(log.branch)}, so they may be those of a deleted branch that had its name. They still hold the agent. If they are obsolete, ${cure}. If they are this branch's, run ${choiceCommand(log.branch, log.branch)}.`,
  };
}
