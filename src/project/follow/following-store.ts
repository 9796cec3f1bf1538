import { branchLog, heirOf } from "../../git/branch-log.ts";
import type { Change } from "../../review/change.ts";
import type { Saved, Snapshot, Store } from "../../stores/store.ts";
import { asOneReview, moveReviews, readSources } from "./read-sources.ts";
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
  /** The names that a branch gave up, and that still lead to its review. */
  formerNamesOf(branch: string): string[];
}

/** Makes every read, write and watch follow a review through renames, upstreams and a detached HEAD. */
export function followingStore(setting: FollowSetting): FollowingStore {
  const { store } = setting;
  const { pullRequests, agents } = store;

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

  /** A store knows only the number that a comment has under one name. */
  async function numberedAsRead(branch: string, saved: Saved): Promise<Saved> {
    const leads = await leadsOf(setting, branch);
    if (leads.sources.length === 1) return saved;
    const { comments } = asOneReview(await readSources(setting, leads));
    const numbers = new Map(comments.map(({ id, number }) => [id, number]));
    return {
      ...saved,
      comments: saved.comments.map((each) => ({ ...each, number: numbers.get(each.id) ?? each.number })),
    };
  }

  return {
    ...store,
    reviewOf: (branch) => reviewOf(setting, branch),
    sourceOf,

    formerNamesOf(branch) {
      const { repository } = setting;
      if (!repository) return [];
      const names = branchLog(repository, branch)?.formerNames.map(({ name }) => name) ?? [];
      return names.filter((name) => !branchLog(repository, name) && heirOf(repository, name)?.branch === branch);
    },

    async read(branch, pullRequest) {
      if (pullRequest) return store.read(branch, pullRequest);
      const { filedUnder, doubt, ...review } = await reviewOf(setting, branch);
      return doubt ? { ...review, hints: [...review.hints, doubt.message] } : review;
    },

    async branchOf(commentId) {
      await moveReviews(setting);
      return store.branchOf(commentId);
    },

    async apply(branch, changes) {
      const saved = await store.apply(await forWriting(branch, changes), changes);
      // The changes are stored, so nothing may fail them now. The next read meets the same trouble, and reports it.
      if (setting.home && changes.some(({ type }) => type === "post")) {
        await import("./parent-review.ts")
          .then(({ markIfUnsettled }) => markIfUnsettled(setting, branch))
          .catch(() => {});
      }
      return numberedAsRead(branch, saved).catch(() => saved);
    },

    putPicture: async (branch, image, earlierKey) => store.putPicture(await forWriting(branch), image, earlierKey),
    discardPicture: async (branch, key) => store.discardPicture((await sourceOf(branch)).branch, key),
    watch: (branch, onChange) => watchSources(setting, branch, onChange),

    agents: {
      ...agents,
      list: async (name, justRead) => agents.list((await sourceOf(name)).branch, justRead),
      post: async (name, presence) => agents.post((await sourceOf(name)).branch, presence),
      remove: async (name, id) => agents.remove((await sourceOf(name)).branch, id),
      watch: (name, onChange) => watchSources(setting, name, onChange, agents),
    },

    pullRequests: pullRequests && {
      ...pullRequests,
      async ofBranch(name) {
        const { branch, pullRequest } = await sourceOf(name);
        return pullRequest ? pullRequests.withNumber(pullRequest) : pullRequests.ofBranch(branch);
      },
    },
  };
}
