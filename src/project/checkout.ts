import type { Checkout } from "../agent/session.ts";
import { chooseBranch } from "../config/branch.ts";
import type { Env } from "../config/variables.ts";
import { checkedOutBranch, findRepository, type Repository, worktreeOf } from "../git/repository.ts";
import { pullRef } from "../git/upstream.ts";
import { pullRequestOfJob } from "./job.ts";

/** A job that a comment starts checks out the default branch, although it is about the comment's pull request. */
function workedOn(folder: string, env: Env): string | undefined {
  const branch = checkedOutBranch(folder);
  const number = !branch || env.GITHUB_REF === `refs/heads/${branch}` ? pullRequestOfJob(env) : undefined;
  return number ? pullRef(number) : branch;
}

/** Asks git nothing until it is needed. The branch is read afresh each time, since a server outlives a `git switch`. */
export function openCheckout(folder: string, env: Env): Checkout {
  let found: Repository | undefined;
  function repository(): Repository | undefined {
    found ??= findRepository(folder);
    return found;
  }
  return {
    folder,
    root: () => repository()?.root,
    branch: () => chooseBranch(env, () => workedOn(folder, env)),
    async worktreeOf(branch) {
      const known = repository();
      return known && worktreeOf(known, branch);
    },
  };
}
