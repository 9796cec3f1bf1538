import { severalPullRequests } from "../../github/index.ts";
import { MapleError } from "../../review/error.ts";
import type { Project } from "../storage/registry.ts";
import type { KnownPulls } from "./known-pulls.ts";
import type { Sorter } from "./sorter.ts";
import { meantPulls, numbersToName, reviewOf } from "./sorting.ts";

/** Sorts by what GitHub says of each pull request's fork and fate. */
export function sorterByGitHub(known: KnownPulls, project: Project): Sorter {
  return {
    async pick(branch, whole, named) {
      const isEmpty = whole.comments.length + whole.approvals.length === 0;
      const pulls = await (isEmpty && !named ? known.noted(project, branch) : known.recall(project, branch, named));
      // Too many comments hold the gate for a while, where too few would clear it.
      if (!pulls) return whole;
      const meant = meantPulls(pulls, named);
      if (meant.length > 1) {
        return { comments: [], approvals: [], hints: [], unreadable: severalPullRequests(branch, meant).message };
      }
      const [pull] = meant;
      const review = reviewOf(whole, pulls, pull);
      if (!pull) return review;
      const { branch: _branch, state, fork, openedAt, closedAt, line, ...pullRequest } = pull;
      if (state === "open") return { ...review, pullRequest };
      return {
        ...review,
        hints: [...review.hints, `Pull request #${pull.number} is ${state}, so this review is over.`],
      };
    },

    // Never from the note: after a webhook that was lost, a comment would go to a review that is over.
    async place(branch, named, commit) {
      const pulls = await known.current(project, branch, named);
      if (!pulls) return undefined;
      const meant = meantPulls(pulls, named, commit);
      if (meant.length <= 1) return meant.flatMap((pull) => numbersToName(pulls, pull));
      const { code, problem, fix } = severalPullRequests(branch, meant);
      throw new MapleError(code, { kind: "conflict", problem: `Nothing was saved. ${problem}`, fix });
    },
  };
}
