import type { BranchConfig } from "../../git/branch-config.ts";
import type { BranchLog } from "../../git/branch-log.ts";
import type { Repository } from "../../git/repository.ts";
import type { Store } from "../../stores/store.ts";

/** A store, and the checkout from which it is used. */
export interface FollowSetting {
  store: Store;
  repository: Repository | undefined;
  /** The `.maple` folder, where that is the store. */
  home: string | undefined;
  checkedOut(): string | undefined;
  /** The pull request that a job of GitHub Actions is about. */
  jobsPullRequest: number | undefined;
}

/** A name in the store under which a branch's review, or a part of it, may be filed. */
export interface ReviewSource {
  branch: string;
  /** Tells apart the forks that have a branch of this name. */
  pullRequest?: number | undefined;
  /** Set where this is a name that the branch gave up, so that the comments may be another's. */
  heir?: BranchLog | undefined;
  /** Set where this is a branch that goes on with another's review. On files, its records move there. */
  joins?: boolean | undefined;
}

/** Why the person should look at whose review this is, and how to settle it. */
export interface Doubt {
  message: string;
  /** Set where it is most likely nothing, and saying it once is enough. */
  isSlight?: boolean;
}

export interface Leads {
  /** New comments go to the first that has a review, or else to the very first. */
  sources: [ReviewSource, ...ReviewSource[]];
  log?: BranchLog | undefined;
  config?: BranchConfig | undefined;
  doubt?: Doubt | undefined;
}
