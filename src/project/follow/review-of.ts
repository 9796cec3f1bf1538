import { predates } from "../../git/branch-log.ts";
import { needsAgent } from "../../review/filters.ts";
import type { Snapshot } from "../../stores/store.ts";
import { isMarkedUnsettled } from "./choice.ts";
import { asOneReview, readSources } from "./read-sources.ts";
import type { Doubt, FollowSetting } from "./setting.ts";
import { leadsOf } from "./sources.ts";

export interface FollowedReview extends Snapshot {
  /** The name in the store that new comments go to. */
  filedUnder: string;
  doubt: Doubt | undefined;
}

/**
 * The review of a checkout's branch, wherever it is filed. The Stop hook, the tools, the commands and the dev server all
 * ask here, so they cannot disagree. What an ordinary branch does not need is loaded late, for the hook's sake.
 */
export async function reviewOf(
  setting: FollowSetting,
  branch: string,
  { isHook = false } = {},
): Promise<FollowedReview> {
  const leads = await leadsOf(setting, branch);
  const reads = await readSources(setting, leads);
  const review = { ...asOneReview(reads), filedUnder: reads[0].branch, doubt: leads.doubt };
  // A pull request of its own settles it.
  if (review.doubt || review.pullRequest) return review;

  const doubts: (Doubt | undefined)[] = [];
  const oldest = review.comments.find(needsAgent);
  if (oldest && leads.log && predates(oldest.createdAt, leads.log)) {
    const { doubtAboutNamesake } = await import("./namesake.ts");
    doubts.push(doubtAboutNamesake(setting, leads, review.comments.filter(needsAgent)));
  }
  const isHurried = isHook && oldest !== undefined;
  if (!isHurried || !setting.home || isMarkedUnsettled(leads.config)) {
    const { doubtAboutParent } = await import("./parent-review.ts");
    doubts.push(await doubtAboutParent(setting, leads, { skipsTrunks: isHurried }));
  }
  const [first, second] = doubts.filter(Boolean);
  return { ...review, doubt: first && second ? { message: `${first.message} ${second.message}` } : first };
}
