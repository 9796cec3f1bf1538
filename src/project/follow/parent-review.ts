import { type BranchLog, branchLog, heirOf } from "../../git/branch-log.ts";
import { madeFrom } from "../../git/made-from.ts";
import type { Repository } from "../../git/repository.ts";
import { isTrunk } from "../../git/trunk.ts";
import { needsAgent } from "../../review/filters.ts";
import { asOneReview, readSources } from "./read-sources.ts";
import type { Doubt, FollowSetting, Leads } from "./setting.ts";
import { CHOICE_KEY, choiceOf, leadsOf } from "./sources.ts";
import { quoted, shellWord } from "./wording.ts";

/** Nearly every branch comes from a trunk, so that is worth a word only while the branch is new. */
const NEW_FOR_MS = 24 * 3_600_000;
const MAX_ANCESTORS = 5;

function message(branch: string, parent: string, open: number): string {
  const choose = (review: string) =>
    `\`git config ${shellWord(`branch.${branch}.${CHOICE_KEY}`)} ${shellWord(review)}\``;
  return `The branch ${quoted(branch)} was made from ${quoted(parent)}, which has ${open} open Maple review comment(s). They are not this branch's, so they do not hold the agent. If it goes on with that work, run ${choose(parent)}. If it is other work, run ${choose(branch)}.`;
}

/** The branches that one was made from, nearest first, up to a trunk. */
function ancestorsOf(repository: Repository, log: BranchLog): string[] {
  const names = madeFrom(repository, log);
  for (const name of names) {
    if (names.length >= MAX_ANCESTORS || isTrunk(repository, name)) continue;
    const parent = branchLog(repository, name) ?? heirOf(repository, name);
    if (parent) names.push(...madeFrom(repository, parent).filter((each) => !names.includes(each)));
  }
  return names.slice(0, MAX_ANCESTORS);
}

/** A branch that was made from a reviewed one may go on with that work, or begin other work. Only its author knows. */
export async function doubtAboutParent(setting: FollowSetting, { log, sources }: Leads): Promise<Doubt | undefined> {
  const { repository } = setting;
  if (!repository || !log || isTrunk(repository, log.branch) || choiceOf(repository, log.branch)) return undefined;
  const isNew = Date.now() - (log.entries[0]?.atMs ?? 0) < NEW_FOR_MS;
  for (const parent of ancestorsOf(repository, log)) {
    const isSlight = isTrunk(repository, parent);
    if (isSlight && !isNew) continue;
    const reads = await readSources(setting, await leadsOf(setting, parent));
    if (sources.some(({ branch }) => branch === reads[0].branch)) continue;
    const open = asOneReview(reads).comments.filter(needsAgent).length;
    if (open > 0) return { message: message(log.branch, reads[0].branch, open), isSlight };
  }
  return undefined;
}
