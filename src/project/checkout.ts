import type { Checkout } from "../agent/session.ts";
import { chooseBranch } from "../config/branch.ts";
import type { Env } from "../config/variables.ts";
import { checkedOutBranch, findRepository, type Repository, worktreeOf } from "../git/repository.ts";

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
    branch: () => chooseBranch(env, () => checkedOutBranch(folder)),
    async worktreeOf(branch) {
      const known = repository();
      return known && worktreeOf(known, branch);
    },
  };
}
