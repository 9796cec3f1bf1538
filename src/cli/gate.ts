import { branchOfCall } from "../agent/session.ts";
import { readMergeQueueCommit, readPullRequest } from "../config/deployment.ts";
import { variable } from "../config/variables.ts";
import { type GateSubject, type Judgement, judge } from "../gate/judge.ts";
import { expandCommit } from "../git/repository.ts";
import type { OpenProject } from "../project/open-project.ts";
import { MapleError } from "../review/error.ts";

/** For a review on a pull request, whose head GitHub knows. */
function pullRequestSubject({ env, checkout }: OpenProject, named: string | undefined): GateSubject {
  const pullRequest = readPullRequest(env);
  // A job that a comment starts has the default branch and its commit in its variables, so the number goes first.
  const branch = named ?? (pullRequest ? undefined : checkout.branch());
  return { branch, pullRequest, commit: variable(env, "MAPLE_COMMIT") };
}

/** For a review that is kept apart from any pull request, where the branch's last commit stands in for the head. */
async function branchSubject(project: OpenProject, named: string | undefined): Promise<GateSubject> {
  const { env, checkout } = project;
  const branch = branchOfCall(project, named);
  const commit =
    variable(env, "MAPLE_COMMIT") ??
    (await expandCommit(checkout.folder, `refs/heads/${branch}`)) ??
    (await expandCommit(checkout.folder, "HEAD"));
  return { branch, commit };
}

/** What `maple gate` does. */
export async function runGate(project: OpenProject, flags: { branch?: string; publish?: boolean }): Promise<Judgement> {
  const { publish } = project;
  const about = publish ? pullRequestSubject(project, flags.branch) : await branchSubject(project, flags.branch);
  const subject = { ...about, mergeQueueCommit: readMergeQueueCommit(project.env) };
  if (!flags.publish) return judge(project.store, subject, project);
  if (publish) return publish(subject);
  throw new MapleError("nowhere_to_publish", {
    problem: "The gate was not published: the comments here are not on a pull request.",
    fix: "Set MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN, or leave out --publish. A team server publishes the gate itself, once it has a GitHub App.",
  });
}
