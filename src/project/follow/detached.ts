import { placeOfHead } from "../../git/detached.ts";
import type { Repository } from "../../git/repository.ts";
import { DEFAULT_BRANCH } from "../../review/branch-name.ts";
import { needsAgent } from "../../review/filters.ts";
import type { Snapshot } from "../../stores/store.ts";
import { asOneReview, hasComments, readSources } from "./read-sources.ts";
import type { Doubt, FollowSetting, Leads } from "./setting.ts";
import { quoted, shellWord } from "./wording.ts";

/** Each may cost requests, and the Stop hook has seconds. */
const MAX_BRANCHES_READ = 20;

function severalReviews(branches: string[], example: string): Doubt {
  return {
    message: `HEAD is detached at a commit of several reviewed branches (${branches.map(quoted).join(", ")}), so Maple cannot tell whose review this is, and their open comments hold nothing. Check out the one that is meant, as with \`git switch ${shellWord(example)}\`, or set MAPLE_BRANCH.`,
  };
}

/** A detached HEAD has the review of the one reviewed branch or pull request whose work it is. */
export async function leadsOfDetached(
  setting: FollowSetting,
  repository: Repository,
  leadsOfBranch: (branch: string) => Promise<Leads>,
): Promise<Leads> {
  const { commits, branches } = await placeOfHead(repository);
  // A fork's pull request that was fetched by its number is on no branch here.
  const pulls = (await setting.store.pullRequests?.open())?.filter(({ head }) => commits.includes(head)) ?? [];
  const others = branches.filter((name) => !pulls.some(({ branch }) => branch === name)).slice(0, MAX_BRANCHES_READ);
  const candidates: Leads[] = [
    ...pulls.map(({ branch, number }): Leads => ({ sources: [{ branch, pullRequest: number }] })),
    ...(await Promise.all(others.map(leadsOfBranch))),
  ];

  const reviews: (Snapshot & { key: number | string; branch: string; leads: Leads })[] = [];
  for (const leads of candidates) {
    const reads = await readSources(setting, leads);
    const { branch, snapshot } = reads[0];
    const key = snapshot.pullRequest?.number ?? branch;
    // A local branch and the one that it tracks lead to the same review.
    if (!reviews.some((review) => review.key === key)) reviews.push({ key, branch, leads, ...asOneReview(reads) });
  }
  const [only, ...more] =
    [reviews.filter(hasComments), reviews.filter((each) => each.pullRequest), reviews].find(
      (likeliest) => likeliest.length > 0,
    ) ?? [];

  const nameless = { branch: DEFAULT_BRANCH };
  if (only && more.length === 0) return { sources: [...only.leads.sources, nameless] };
  const open = reviews.find(({ comments }) => comments.some(needsAgent));
  const names = reviews.filter(hasComments).map(({ branch }) => branch);
  return { sources: [nameless], doubt: open && severalReviews(names, open.branch) };
}
