import type { Checkout } from "../../agent/session.ts";
import { checkedOutBranch } from "../../git/repository.ts";
import { broken, type Finding, note } from "../finding.ts";

/** As in `57`, `#57`, or `57/merge`, which is what GitHub Actions calls the ref. */
export const looksLikePullRequest = (branch: string) => /^#?\d+(\/(merge|head))?$/.test(branch);

export function checkBranch(checkout: Checkout): Finding[] {
  const branch = checkout.branch();
  const checkedOut = checkedOutBranch(checkout.folder);
  if (!branch) {
    const message = "No branch is checked out, so no branch's review is read.";
    return [note("no_branch", message, "Check out the branch under review, or set MAPLE_BRANCH.")];
  }
  if (branch === checkedOut) return [];
  if (looksLikePullRequest(branch)) {
    const message = `MAPLE_BRANCH is ${JSON.stringify(branch)}, which is a pull request's number and not a branch.`;
    return [broken("branch_is_number", message, "Set it to the name of that pull request's branch, or unset it.")];
  }
  if (!checkedOut) return [];
  const message = `The variables name the branch ${JSON.stringify(branch)}, so its review is read, but ${JSON.stringify(checkedOut)} is checked out.`;
  return [note("branches_differ", message, "Unset MAPLE_BRANCH, or check that branch out.")];
}
