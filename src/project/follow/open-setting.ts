import { type Env, variable } from "../../config/variables.ts";
import { checkedOutBranch, findRepository, type Repository } from "../../git/repository.ts";
import { homeIn } from "../../stores/file/folder.ts";
import type { Store } from "../../stores/store.ts";
import { pullRequestOfJob } from "../job.ts";
import type { FollowSetting } from "./setting.ts";

/** In a container git often refuses the checkout. A branch that is named needs no git, and any other reports that. */
function readableRepository(cwd: string): Repository | undefined {
  try {
    return findRepository(cwd);
  } catch {
    return undefined;
  }
}

/** A store as it is used from the checkout at `cwd`. */
export function openSetting(store: Store, cwd: string, env: Env): FollowSetting {
  const repository = readableRepository(cwd);
  return {
    store,
    repository,
    home: store.isOnThisMachine && repository ? homeIn(repository.mainRoot) : undefined,
    checkedOut: () => checkedOutBranch(cwd),
    jobsPullRequest: variable(env, "MAPLE_BRANCH") ? undefined : pullRequestOfJob(env),
  };
}
