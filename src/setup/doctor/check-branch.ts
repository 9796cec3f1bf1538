import { checkedOutBranch } from "../../git/repository.ts";
import type { Workspace } from "../../local/workspace.ts";
import { broken, type Finding, note } from "../finding.ts";

/** As in `57`, `#57`, or `57/merge`, which is what GitHub Actions calls the ref. */
export const looksLikePullRequest = (branch: string) => /^#?\d+(\/(merge|head))?$/.test(branch);

export function checkBranch(workspace: Workspace): Finding[] {
  const branch = workspace.currentBranch();
  const checkedOut = checkedOutBranch(workspace.cwd);
  if (!branch) {
    const message = "No branch is checked out, so the stop hook has no review to read.";
    return [note("no_branch", message, "Check out the branch under review, or set MAPLE_BRANCH.")];
  }
  if (branch === checkedOut) return [];
  if (looksLikePullRequest(branch)) {
    const message = `MAPLE_BRANCH is ${JSON.stringify(branch)}, which is a pull request's number and not a branch.`;
    return [broken("branch_is_number", message, "Set it to the name of that pull request's branch, or unset it.")];
  }
  if (!checkedOut) return [];
  const message = `MAPLE_BRANCH is ${JSON.stringify(branch)}, but the MCP server ignores it and reads ${JSON.stringify(checkedOut)}.`;
  return [note("branches_differ", message, "Unset it, or check that branch out.")];
}
