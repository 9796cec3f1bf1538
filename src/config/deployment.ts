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

/** From Maple's own variables, else those of Vercel, Netlify, Cloudflare or GitHub Actions. */
export function readDeployment(env: Env, checkedOut?: () => string | undefined): Deployed {
  const commits = ["MAPLE_COMMIT", "VERCEL_GIT_COMMIT_SHA", "CF_PAGES_COMMIT_SHA", "WORKERS_CI_COMMIT_SHA"];
  return {
    branch: chooseBranch(env, checkedOut),
    commit: firstVariable(env, ...commits, ...(env.NETLIFY ? ["COMMIT_REF"] : []), "GITHUB_SHA"),
    pullRequest: readPullRequest(env),
  };
}

export function isPreview(env: Env): boolean {
  return variable(env, "MAPLE_PREVIEW") === "1";
}

export function readTrustedAuthors(env: Env): string[] {
  return variable(env, "MAPLE_TRUSTED_AUTHORS")?.match(/[^\s,@]+/g) ?? [];
}

/** The commit that a job of the merge queue is to report on. Undefined in any other job. */
export function readMergeQueueCommit(env: Env): string | undefined {
  const queued = env.GITHUB_EVENT_NAME === "merge_group" || chooseBranch(env)?.startsWith("gh-readonly-queue/");
  return queued ? firstVariable(env, "MAPLE_COMMIT", "GITHUB_SHA") : undefined;
}
