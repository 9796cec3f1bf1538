import { needsAgent } from "../../review/filters.ts";
import type { Snapshot } from "../../stores/store.ts";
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
export async function reviewOf(setting: FollowSetting, branch: string): Promise<FollowedReview> {
  const leads = await leadsOf(setting, branch);
  const reads = await readSources(setting, leads);
  const review = { ...asOneReview(reads), filedUnder: reads[0].branch, doubt: leads.doubt };
  // A pull request of its own settles it, and with work to do nobody takes the review for finished.
  if (review.doubt || review.pullRequest || review.comments.some(needsAgent)) return review;
  const { doubtAboutParent } = await import("./parent-review.ts");
  return { ...review, doubt: await doubtAboutParent(setting, leads) };
}
