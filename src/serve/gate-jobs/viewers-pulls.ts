import { pullRequestsOf, statusOf } from "../../github/index.ts";
import { sharedWork } from "../../queue/shared-work.ts";
import { MapleError } from "../../review/error.ts";
import type { PullRequests } from "../../review/pull-request.ts";
import { inPlaceOf, type Log } from "../log.ts";
import type { Project } from "../storage/registry.ts";
import type { WithRepository } from "./app-repositories.ts";

/**
 * Gives a project's pull requests for reviewers and agents, through the gate App. Every open panel asks after each
 * change, so those who ask the same thing at the same time share one request to GitHub.
 */
export function pullRequestsForViewers(
  withRepository: WithRepository,
  log: Log,
): (project: Project, named: number | undefined) => PullRequests {
  const share = sharedWork<unknown>();

  /** A refusal of the App must not reach a viewer as a refusal of their own sign-in. */
  function asServersTrouble(project: Project, error: unknown): unknown {
    if (statusOf(error) === undefined) return error;
    log("warn", "pull_requests_unread", { project: project.id, error });
    const shown = new MapleError("github_unavailable", {
      kind: "unavailable",
      problem: "The team server could not ask GitHub about this project's pull requests.",
      fix: "Try again in a moment; its log has the cause.",
    });
    return inPlaceOf(error, shown);
  }

  return (project, named) => {
    function ask<T>(question: string, answer: (onGitHub: PullRequests) => Promise<T>): Promise<T> {
      const work = () =>
        withRepository(project, (repository) => answer(pullRequestsOf(repository, named))).catch((error) => {
          throw asServersTrouble(project, error);
        });
      return share(`${project.repository} ${question}`, work) as Promise<T>;
    }
    return {
      ofBranch: (branch) => ask(`branch ${named} ${branch}`, (onGitHub) => onGitHub.ofBranch(branch)),
      withNumber: (number) => ask(`number ${number}`, (onGitHub) => onGitHub.withNumber(number)),
      open: () => ask("open", (onGitHub) => onGitHub.open()),
      lackingFixes(pull, comments) {
        const resolves = comments.map(({ id, revision }) => `${id} ${revision}`);
        return ask(`fixes ${pull.number} ${pull.head} ${resolves}`, (onGitHub) =>
          onGitHub.lackingFixes(pull, comments),
        );
      },
    };
  };
}
