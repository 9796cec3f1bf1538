import { readStoreSettings } from "../config/store.ts";
import type { Env } from "../config/variables.ts";
import { openCheckout } from "../project/checkout.ts";
import { openSetting } from "../project/follow/open-setting.ts";
import { type FollowedReview, reviewOf } from "../project/follow/review-of.ts";
import { openStore } from "../project/open-store.ts";
import { DEFAULT_BRANCH } from "../review/branch-name.ts";
import { MapleError } from "../review/error.ts";
import type { Store } from "../stores/store.ts";
import { blockCount } from "./count.ts";

function isFirstTime(key: string): boolean {
  const count = blockCount(key);
  if (count.read() > 0) return false;
  count.write(1);
  return true;
}

export interface ReviewAtHand extends FollowedReview {
  store: Store;
  /** For the person, where it may be another review that matters. */
  unclear: string | undefined;
}

/** The review of the checkout at `cwd`. */
export async function reviewAt(cwd: string, env: Env): Promise<ReviewAtHand> {
  const { store } = await openStore(readStoreSettings(env, "hook"), cwd);
  const checkout = openCheckout(cwd, env);
  const branch = checkout.branch();
  // With no branch, a dev server files its comments under the default one, which the tools then read too.
  const mayHaveOne = branch || store.isOnThisMachine || checkout.root();
  const review = mayHaveOne
    ? await reviewOf(openSetting(store, cwd, env), branch ?? DEFAULT_BRANCH, { isHook: true })
    : undefined;
  const doubt = review?.doubt;
  if (!review || !(branch || store.isOnThisMachine || doubt || review.filedUnder !== DEFAULT_BRANCH)) {
    throw new MapleError("no_branch", {
      problem: `MAPLE_BRANCH is not set and no branch is checked out in ${cwd}, so Maple's stop hook has no review to read.`,
      fix: "Check out the pull request's branch, or set MAPLE_BRANCH.",
    });
  }
  const isWorthSaying = doubt && (!doubt.isSlight || isFirstTime(`doubt ${checkout.root()} ${branch}`));
  return { ...review, store, unclear: isWorthSaying ? doubt.message : undefined };
}
