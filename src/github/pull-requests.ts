import type { PullRequest, PullRequests } from "../review/pull-request.ts";
import { getPull, openPulls, type Pull, pullFinder, severalPullRequests } from "./pulls.ts";
import type { GitHubRepository } from "./repository.ts";

function describePull({ number, html_url, head }: Pull): PullRequest {
  return { number, url: html_url, head: head.sha, branch: head.ref };
}

/** A repository's open pull requests, in Maple's own terms. Each answer is GitHub's at that moment. */
export function pullRequestsOf(repository: GitHubRepository, pinned?: number): PullRequests {
  const findPulls = pullFinder(repository, pinned);
  return {
    async ofBranch(branch) {
      const pulls = await findPulls(branch);
      if (pulls.length > 1) throw severalPullRequests(branch, pulls);
      return pulls[0] && describePull(pulls[0]);
    },
    async withNumber(number) {
      const pull = await getPull(repository, number);
      return pull.state === "open" ? describePull(pull) : undefined;
    },
    open: async () => (await openPulls(repository)).map(describePull),
  };
}
