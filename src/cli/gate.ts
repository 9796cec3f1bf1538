import { branchOfCall } from "../agent/session.ts";
import { readMergeQueueCommit, readPullRequest } from "../config/deployment.ts";
import { variable } from "../config/variables.ts";
import { type GateSubject, type Judgement, judge } from "../gate/judge.ts";
import { expandCommit } from "../git/repository.ts";
import { pullRequestIn } from "../git/upstream.ts";
import type { ReviewSource } from "../project/follow/setting.ts";
import type { OpenProject } from "../project/open-project.ts";
import { DEFAULT_BRANCH } from "../review/branch-name.ts";
import { MapleError } from "../review/error.ts";

/** For a review on a pull request, whose head GitHub knows. */
async function pullRequestSubject(project: OpenProject, named: string | undefined): Promise<GateSubject> {
  const { env, store } = project;
  const pullRequest = readPullRequest(env);
  const commit = variable(env, "MAPLE_COMMIT");
  // A job that a comment starts has the default branch and its commit in its variables, so the number goes first.
  if (pullRequest && !named) return { pullRequest, commit };
  const branch = branchOfCall(project, named);
  // The judge meets the same trouble, and holds the gate for it.
  const source = await store.sourceOf(branch).catch((): ReviewSource => ({ branch }));
  const number = source.pullRequest ?? pullRequestIn(source.branch);
  if (number) return { pullRequest: number, commit };
  return { branch: source.branch === DEFAULT_BRANCH ? named : source.branch, pullRequest, commit };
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
  const about = await (publish ? pullRequestSubject : branchSubject)(project, flags.branch);
  const subject = { ...about, mergeQueueCommit: readMergeQueueCommit(project.env) };
  if (!flags.publish) return judge(project.store, subject, project);
  if (publish) return publish(subject);
  throw new MapleError("nowhere_to_publish", {
    problem: "The gate was not published: the comments here are not on a pull request.",
    fix: "Set MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN, or leave out --publish. A team server publishes the gate itself, once it has a GitHub App.",
  });
}
