import { type BranchLog, branchLog, heirOf } from "../../git/branch-log.ts";
import { madeFrom } from "../../git/made-from.ts";
import type { Repository } from "../../git/repository.ts";
import { gitSync } from "../../git/run.ts";
import { isTrunk } from "../../git/trunk.ts";
import { needsAgent } from "../../review/filters.ts";
import { choiceIn, isMarkedUnsettled, UNSETTLED_KEY } from "./choice.ts";
import { asOneReview, readSources } from "./read-sources.ts";
import type { Doubt, FollowSetting, Leads } from "./setting.ts";
import { leadsOf } from "./sources.ts";
import { choiceCommand, quoted } from "./wording.ts";

/** Nearly every branch comes from a trunk, so that is worth a word only while the branch is new. */
const NEW_FOR_MS = 24 * 3_600_000;
const MAX_ANCESTORS = 5;

function message(branch: string, parent: string, open: number): string {
  return `The branch ${quoted(branch)} was made from ${quoted(parent)}, which has ${open} open Maple review comment(s). They are not this branch's, so they do not hold the agent. If it goes on with that work, run ${choiceCommand(branch, parent)}. If it is other work, run ${choiceCommand(branch, branch)}.`;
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
export async function doubtAboutParent(
  setting: FollowSetting,
  { log, sources, config }: Leads,
  { skipsTrunks = false } = {},
): Promise<Doubt | undefined> {
  const { repository } = setting;
  if (!repository || !log || isTrunk(repository, log.branch) || choiceIn(config)) return undefined;
  const isNew = Date.now() - (log.entries[0]?.atMs ?? 0) < NEW_FOR_MS;
  for (const parent of ancestorsOf(repository, log)) {
    const isSlight = isTrunk(repository, parent);
    if (isSlight && (skipsTrunks || !isNew)) continue;
    const reads = await readSources(setting, await leadsOf(setting, parent));
    if (sources.some(({ branch }) => branch === reads[0].branch)) continue;
    const open = asOneReview(reads).comments.filter(needsAgent).length;
    if (open > 0) return { message: message(log.branch, reads[0].branch, open), isSlight };
  }
  return undefined;
}

/**
 * On files, with comments of its own to hold the agent, the hook has no time to look at a branch's parent. So a write leaves it a
 * note among the branch's settings, which it reads anyway. Without the note it speaks only once those are resolved.
 */
export async function markIfUnsettled(setting: FollowSetting, branch: string): Promise<void> {
  const { repository } = setting;
  const leads = await leadsOf(setting, branch);
  if (!repository || !leads.log || isMarkedUnsettled(leads.config)) return;
  const doubt = await doubtAboutParent(setting, leads, { skipsTrunks: true });
  if (doubt) gitSync(repository.root, "config", `branch.${leads.log.branch}.${UNSETTLED_KEY}`, "true");
}
