import { readDeployment } from "../config/deployment.ts";
import type { Env } from "../config/variables.ts";
import { hasUncommittedCode } from "../git/not-code.ts";
import { checkedOutBranch } from "../git/repository.ts";
import { gitSync } from "../git/run.ts";
import { pullRequestOfJob, readJobEvent } from "../project/job.ts";

/** The subject of the commit that GitHub makes to try a pull request's merge. It names the head first. */
const TRIAL_MERGE = /^Merge ([0-9a-f]{40}) into [0-9a-f]{40}$/;

/** The commit that is checked out, or the pull request's head if that is GitHub's trial merge of it. */
function checkedOutCommit(projectDir: string): string | undefined {
  const subject = gitSync(projectDir, "log", "-1", "--no-show-signature", "--format=%s") ?? "";
  return TRIAL_MERGE.exec(subject)?.[1] ?? gitSync(projectDir, "rev-parse", "--verify", "--quiet", "HEAD");
}

/** The attributes in which a preview's script says what was built, since its route may have no way to know. */
export function buildStamp(projectDir: string, env: Env): Record<string, string> {
  const deployed = readDeployment(env, () => checkedOutBranch(projectDir));
  // On other events a job chooses what to check out, and that need not be the pull request.
  const headOfEvent = env.GITHUB_REF?.startsWith("refs/pull/") ? readJobEvent(env).pull_request?.head?.sha : undefined;
  const named = deployed.commit ?? headOfEvent;
  const commit = named ?? checkedOutCommit(projectDir);
  const pullRequest = deployed.pullRequest ?? pullRequestOfJob(env);
  // A host or a job may rewrite files of its own before it builds.
  const isEdited = !named && !env.GITHUB_SHA && hasUncommittedCode(projectDir);
  return {
    ...(deployed.branch && { "data-branch": deployed.branch }),
    ...(commit && { "data-commit": commit, ...(isEdited && { "data-uncommitted": "true" }) }),
    ...(pullRequest && { "data-pull-request": String(pullRequest) }),
  };
}
