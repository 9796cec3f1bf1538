import { MapleError } from "../review/error.ts";
import { chooseBranch } from "./branch.ts";
import { type Env, firstVariable, variable } from "./variables.ts";

/** What a build or a job is about, as far as its variables say. */
interface Deployed {
  branch: string | undefined;
  commit: string | undefined;
  pullRequest: number | undefined;
}

export function readPullRequest(env: Env): number | undefined {
  const own = variable(env, "MAPLE_PULL_REQUEST");
  if (own && !/^[1-9]\d{0,9}$/.test(own)) {
    throw new MapleError("bad_pull_request", {
      problem: `MAPLE_PULL_REQUEST is ${JSON.stringify(own)}, which is not a pull request's number.`,
      fix: "Give the number alone, such as 57.",
    });
  }
  const hosts = firstVariable(env, "VERCEL_GIT_PULL_REQUEST_ID", ...(env.NETLIFY ? ["REVIEW_ID"] : []));
  return Number(own ?? hosts ?? /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1]) || undefined;
}

/** On these events GITHUB_SHA is the default branch's commit, whatever the job checks out. */
const EVENTS_OF_DEFAULT_BRANCH = ["issue_comment", "pull_request_target", "workflow_run"];

function readCommit(env: Env): string | undefined {
  const hosts = ["VERCEL_GIT_COMMIT_SHA", "CF_PAGES_COMMIT_SHA", "WORKERS_CI_COMMIT_SHA"];
  const netlify = env.NETLIFY ? ["COMMIT_REF"] : [];
  const actions = EVENTS_OF_DEFAULT_BRANCH.includes(env.GITHUB_EVENT_NAME ?? "") ? [] : ["GITHUB_SHA"];
  const commit = firstVariable(env, "MAPLE_COMMIT", ...hosts, ...netlify, ...actions);
  // A pull request's job is at a merge that GitHub made up. That is never the head, under whichever name it comes.
  const isTrialMerge = commit === env.GITHUB_SHA && /^refs\/pull\/\d+\/merge$/.test(env.GITHUB_REF ?? "");
  return isTrialMerge ? undefined : commit;
}

/** From Maple's own variables, else those of Vercel, Netlify, Cloudflare or GitHub Actions. */
export function readDeployment(env: Env, checkedOut?: () => string | undefined): Deployed {
  return { branch: chooseBranch(env, checkedOut), commit: readCommit(env), pullRequest: readPullRequest(env) };
}

export function isPreview(env: Env): boolean {
  return variable(env, "MAPLE_PREVIEW") === "1";
}

export function readTrustedAuthors(env: Env): string[] {
  return variable(env, "MAPLE_TRUSTED_AUTHORS")?.match(/[^\s,@]+/g) ?? [];
}

/** The commit that a job of the merge queue is to report on. Undefined in any other job. */
export function readMergeQueueCommit(env: Env): string | undefined {
  // Anybody can give a fork's branch such a name, but the queue's own branches have no pull request.
  const isOfPullRequest = variable(env, "GITHUB_HEAD_REF") || readPullRequest(env);
  const isQueuesBranch = !isOfPullRequest && chooseBranch(env)?.startsWith("gh-readonly-queue/");
  const queued = env.GITHUB_EVENT_NAME === "merge_group" || isQueuesBranch;
  return queued ? firstVariable(env, "MAPLE_COMMIT", "GITHUB_SHA") : undefined;
}
