import type { Change } from "../../review/change.ts";
import type { Snapshot, Store } from "../../stores/store.ts";
import { moveReviews, readSources } from "./read-sources.ts";
import { type FollowedReview, reviewOf } from "./review-of.ts";
import type { FollowSetting, ReviewSource } from "./setting.ts";
import { leadsOf } from "./sources.ts";
import { watchSources } from "./watch-sources.ts";

/** A store that takes a checkout's own names for branches. */
export interface FollowingStore extends Store {
  /** The review of a branch, and what is unclear about whose it is. `read` gives that as a hint. */
  reviewOf(branch: string): Promise<FollowedReview>;
  /** Where a branch's new comments go. */
  sourceOf(branch: string): Promise<ReviewSource>;
}

/** Makes every read, write and watch follow a review through renames, upstreams and a detached HEAD. */
export function followingStore(setting: FollowSetting): FollowingStore {
  const { store } = setting;
  const { pullRequests } = store;

  /** The source that holds a record, or else the one for new records. */
  async function sourceOf(branch: string, id?: string): Promise<ReviewSource> {
    const leads = await leadsOf(setting, branch);
    if (leads.sources.length === 1) return leads.sources[0];
    const reads = await readSources(setting, leads);
    const holds = ({ comments, approvals }: Snapshot) => [...comments, ...approvals].some((each) => each.id === id);
    return reads.find(({ snapshot }) => holds(snapshot)) ?? reads[0];
  }

  async function forWriting(branch: string, changes: readonly Change[] = []): Promise<string> {
    await moveReviews(setting, { creates: true });
    return (await sourceOf(branch, changes.find((change) => "id" in change)?.id)).branch;
  }

  return {
    ...store,
    reviewOf: (branch) => reviewOf(setting, branch),
    sourceOf,

    async read(branch, pullRequest) {
      if (pullRequest) return store.read(branch, pullRequest);
      const { filedUnder, doubt, ...review } = await reviewOf(setting, branch);
      return doubt ? { ...review, hints: [...review.hints, doubt.message] } : review;
    },

    async branchOf(commentId) {
      await moveReviews(setting);
      return store.branchOf(commentId);
    },

    apply: async (branch, changes) => store.apply(await forWriting(branch, changes), changes),
    putPicture: async (branch, image, earlierKey) => store.putPicture(await forWriting(branch), image, earlierKey),
    discardPicture: async (branch, key) => store.discardPicture((await sourceOf(branch)).branch, key),
    watch: (branch, onChange) => watchSources(setting, branch, onChange),

    pullRequests: pullRequests && {
      ...pullRequests,
      async ofBranch(name) {
        const { branch, pullRequest } = await sourceOf(name);
        return pullRequest ? pullRequests.withNumber(pullRequest) : pullRequests.ofBranch(branch);
      },
    },
  };
}
