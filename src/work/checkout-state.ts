import { join } from "node:path";
import { readIfThere } from "../git/read-if-there.ts";
import { checkedOutBranch } from "../git/repository.ts";
import { gitSync } from "../git/run.ts";
import { operationUnderWay } from "../git/under-way.ts";
import { MapleError } from "../review/error.ts";

/** The checkout that gets the fixes. */
export interface WorkCheckout {
  root: string;
  /** Git's folder for this worktree alone. */
  gitFolder: string;
}

export type CheckoutState = { branch: string } | { obstacle: MapleError };

export function findWorkCheckout(root: string | undefined): WorkCheckout {
  const gitFolder = root && gitSync(root, "rev-parse", "--absolute-git-dir");
  if (root && gitFolder && gitSync(root, "rev-parse", "--verify", "--quiet", "HEAD")) return { root, gitFolder };
  throw new MapleError("no_repository", {
    problem: "`maple work` commits each fix, and this folder is not in a git repository that has a commit.",
    fix: "Run it in the project's checkout, or make a first commit here.",
  });
}

/** The branch that a fix can be committed to now, or why there is none. It is polled, so it reads files. */
export function stateOf({ root, gitFolder }: WorkCheckout): CheckoutState {
  const operation = operationUnderWay(gitFolder);
  if (operation) {
    const problem = `${operation} is under way in the checkout, so no fix can be committed.`;
    return { obstacle: new MapleError("checkout_busy", { problem, fix: "Finish it or abort it." }) };
  }
  const named = /^ref: refs\/heads\/(.+)/.exec(readIfThere(join(gitFolder, "HEAD")))?.[1];
  // A repository that keeps its refs in tables has this placeholder in the file.
  const branch = named === ".invalid" ? checkedOutBranch(root) : named;
  if (branch) return { branch };
  const problem = "No branch is checked out, so no fix can be committed.";
  const fix = "Switch to the branch under review. In GitHub Actions, give actions/checkout that branch as `ref`.";
  return { obstacle: new MapleError("no_branch", { problem, fix }) };
}
