import { branchOfCall } from "../agent/session.ts";
import { readMergeQueueCommit, readPullRequest } from "../config/deployment.ts";
import { firstVariable, variable } from "../config/variables.ts";
import { type GateSubject, type Judgement, judge } from "../gate/judge.ts";
import { expandCommit, hasBranch } from "../git/repository.ts";
import { pullRequestIn } from "../git/upstream.ts";
import type { ReviewSource } from "../project/follow/setting.ts";
import { readJobEvent } from "../project/job.ts";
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

/**
 * For a job that another workflow's run started. It goes by the commit, since that event lists no pull request of a
 * fork. Any open pull request with this head will do, as all are judged together. After one was closed, that is another.
 */
async function runSubject({ store }: OpenProject, run: { event: string; head_sha: string }) {
  if (run.event === "merge_group") return { mergeQueueCommit: run.head_sha };
  const pull = (await store.pullRequests?.open())?.find(({ head }) => head === run.head_sha);
  return pull && { pullRequest: pull.number, commit: run.head_sha };
}

async function findSubject(project: OpenProject, named: string | undefined): Promise<GateSubject | undefined> {
  const { env, publish } = project;
  const { workflow_run: run, issue } = readJobEvent(env);
  if (publish && !named && issue?.state === "closed" && issue.number === readPullRequest(env)) {
    const carrier = await project.store.pullRequests?.withNumber(issue.number);
    return carrier && { pullRequest: carrier.number };
  }
  const isNamed = named ?? firstVariable(env, "MAPLE_BRANCH", "MAPLE_PULL_REQUEST");
  if (publish && run && !isNamed && run.head_sha === variable(env, "MAPLE_COMMIT")) return runSubject(project, run);
  const about = await (publish ? pullRequestSubject : branchSubject)(project, named);
  return { ...about, mergeQueueCommit: readMergeQueueCommit(env) };
}

/** A mistyped name has no comments either, and must not pass for a review that is clear. */
async function assertKnownBranch(project: OpenProject, named: string, judgement: Judgement): Promise<void> {
  const { branch, hasNoPullRequest, unreadable, verdict, hints } = judgement;
  if (!branch || !hasNoPullRequest || unreadable || verdict.total > 0) return;
  if (named === branchOfCall(project) || (await hasBranch(project.checkout.folder, named))) return;
  throw new MapleError("unknown_branch", {
    problem: `There is no verdict for ${JSON.stringify(named)}: git knows no such branch here, and Maple found no pull request or comment for it.`,
    fix: ["Check the name against `git branch --all`, or run `git fetch` if the branch is new.", ...hints].join(" "),
  });
}

/** What `maple gate` does. It gives nothing in a job that is no longer about any open pull request. */
export async function runGate(
  project: OpenProject,
  flags: { branch?: string; publish?: boolean },
): Promise<Judgement | undefined> {
  const { publish } = project;
  const subject = await findSubject(project, flags.branch);
  if (!subject) return undefined;
  if (!flags.publish) {
    const judgement = await judge(project.store, subject, project);
    if (flags.branch) await assertKnownBranch(project, flags.branch, judgement);
    return judgement;
  }
  if (publish) return publish(subject);
  throw new MapleError("nowhere_to_publish", {
    problem: "The gate was not published: the comments here are not on a pull request.",
    fix: "Set MAPLE_GITHUB_OWNER, MAPLE_GITHUB_REPO and GITHUB_TOKEN, or leave out --publish. A team server publishes the gate itself, once it has a GitHub App.",
  });
}
