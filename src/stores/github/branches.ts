import { openPulls } from "../../github/pulls.ts";
import type { GitHubRepository } from "../../github/repository.ts";
import { type BranchSummary, countComments, type Records } from "../store.ts";

/** The branches of the open pull requests that have a review. */
export async function listBranches(repository: GitHubRepository, read: Records["read"]): Promise<BranchSummary[]> {
  const summaries: BranchSummary[] = [];
  // One at a time, as GitHub asks.
  for (const branch of new Set((await openPulls(repository)).map(({ head }) => head.ref))) {
    const { comments, approvals, unreadable } = await read(branch);
    if (comments.length + approvals.length === 0 && !unreadable) continue;
    const times = comments.map((comment) => comment.changedAt ?? comment.createdAt ?? "");
    summaries.push({ branch, ...countComments(comments), changedAt: times.sort().at(-1) });
  }
  return summaries;
}
