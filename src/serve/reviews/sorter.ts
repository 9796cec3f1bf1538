import type { Change } from "../../review/change.ts";
import type { Snapshot, Store } from "../../stores/store.ts";

/** Tells apart the reviews of one branch's name. `named` is the pull request that the caller says it is about. */
export interface Sorter {
  /** The caller's review, out of all that is stored under the name. */
  pick(branch: string, whole: Snapshot, named: number | undefined): Promise<Snapshot>;
  /** The pull requests that a new record is on. Undefined if that cannot be told now. */
  place(branch: string, named: number | undefined, commit: string | undefined): Promise<number[] | undefined>;
}

type Creation = Change & { type: "post" | "approve" };

const creates = (change: Change): change is Creation => change.type === "post" || change.type === "approve";

/** The same store, in which a branch has only the review that the caller means. */
export function sortedStore(store: Store, sorter: Sorter, named: number | undefined): Store {
  return {
    ...store,
    read: async (branch, pullRequest = named) => sorter.pick(branch, await store.read(branch), pullRequest),

    async apply(branch, changes) {
      const first = changes.find(creates);
      const pullRequests =
        first && (await sorter.place(branch, named, (first.type === "post" ? first.draft : first).commit));
      if (!pullRequests) return store.apply(branch, changes);
      return store.apply(
        branch,
        changes.map((change) => (creates(change) ? { ...change, pullRequests } : change)),
      );
    },
  };
}
