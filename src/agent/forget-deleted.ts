import type { Review } from "../review/comment.ts";
import type { Store } from "../stores/store.ts";
import { forgetViews } from "./kept-views.ts";
import type { Checkout } from "./session.ts";

const SWEEP_EVERY_MS = 3_600_000;

/**
 * The same store, which removes a comment's kept views when it deletes the comment or finds it deleted. It clears away
 * old views too, so that those do not wait for the next view, which may never come.
 */
export function forgettingDeleted(store: Store, checkout: Checkout): Store {
  let sweptAtMs = 0;

  async function forget(ids: string[]): Promise<void> {
    if (ids.length === 0 && Date.now() - sweptAtMs < SWEEP_EVERY_MS) return;
    sweptAtMs = Date.now();
    try {
      await forgetViews(checkout.root(), ids);
    } catch {
      // Where git refuses the folder, no view was kept either.
    }
  }

  async function afterForgetting<T extends Review>(review: T): Promise<T> {
    await forget(review.comments.filter(({ withdrawn }) => withdrawn).map(({ id }) => id));
    return review;
  }

  return {
    ...store,
    read: (branch, pullRequest) => store.read(branch, pullRequest).then(afterForgetting),
    apply: (branch, changes) => store.apply(branch, changes).then(afterForgetting),
    async branchOf(id) {
      const branch = await store.branchOf(id);
      if (branch === undefined) await forget([id]);
      return branch;
    },
  };
}
