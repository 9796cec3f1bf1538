import type { Change } from "../../review/change.ts";
import { needsAgent } from "../../review/filters.ts";
import type { Snapshot, Store } from "../../stores/store.ts";
import { doubtAboutParent } from "./parent-review.ts";
import { asOneReview, readSources } from "./read-sources.ts";
import { moveRenamed } from "./renames-on-files.ts";
import type { Doubt, FollowSetting, ReviewSource } from "./setting.ts";
import { leadsOf } from "./sources.ts";
import { watchSources } from "./watch-sources.ts";

export interface FollowedReview extends Snapshot {
  /** The name in the store that new comments go to. */
  filedUnder: string;
  doubt: Doubt | undefined;
}

/** A store that takes a checkout's own names for branches. */
export interface FollowingStore extends Store {
  /** The review of a branch, and what is unclear about whose it is. `read` gives that as a hint. */
  reviewOf(branch: string): Promise<FollowedReview>;
  /** Where a branch's new comments go. */
  sourceOf(branch: string): Promise<ReviewSource>;
}

/**
 * Makes a review follow its work through renames, upstreams and a detached HEAD. The Stop hook, the tools, the commands
 * and the dev server all use their store through this, so they cannot disagree about whose review a checkout has.
 */
export function followingStore(setting: FollowSetting): FollowingStore {
  const { store, repository, home } = setting;
  const { pullRequests } = store;
  const moveReviews = async (creates: boolean) => home && repository && moveRenamed(repository, home, { creates });

  async function reviewOf(branch: string): Promise<FollowedReview> {
    const leads = await leadsOf(setting, branch);
    const reads = await readSources(setting, leads);
    const review = asOneReview(reads);
    // A pull request of its own settles it, and with work to do nobody takes the review for finished.
    const isClear = review.pullRequest || review.comments.some(needsAgent);
    const doubt = leads.doubt ?? (isClear ? undefined : await doubtAboutParent(setting, leads));
    return { ...review, filedUnder: reads[0].branch, doubt };
  }

  /** The source that holds a record, or else the one for new records. */
  async function sourceOf(branch: string, id?: string): Promise<ReviewSource> {
    const leads = await leadsOf(setting, branch);
    if (leads.sources.length === 1) return leads.sources[0];
    const reads = await readSources(setting, leads);
    const holds = ({ comments, approvals }: Snapshot) => [...comments, ...approvals].some((each) => each.id === id);
    return reads.find(({ snapshot }) => holds(snapshot)) ?? reads[0];
  }

  async function forWriting(branch: string, changes: readonly Change[] = []): Promise<string> {
    await moveReviews(true);
    return (await sourceOf(branch, changes.find((change) => "id" in change)?.id)).branch;
  }

  return {
    ...store,
    reviewOf,
    sourceOf,

    async read(branch, pullRequest) {
      if (pullRequest) return store.read(branch, pullRequest);
      const { filedUnder, doubt, ...review } = await reviewOf(branch);
      return doubt ? { ...review, hints: [...review.hints, doubt.message] } : review;
    },

    async branchOf(commentId) {
      await moveReviews(false);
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
