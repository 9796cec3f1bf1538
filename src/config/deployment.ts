import { MapleError } from "../review/error.ts";
import { type Env, variable } from "./variables.ts";

/** What a build or a job is about, as far as its variables say. */
export interface Deployed {
  branch: string | undefined;
  commit: string | undefined;
  pullRequest: number | undefined;
}

function first(env: Env, ...names: string[]): string | undefined {
  return names.map((name) => variable(env, name)).find(Boolean);
}

export function readBranch(env: Env): string | undefined {
  return (
    first(env, "MAPLE_BRANCH", "VERCEL_GIT_COMMIT_REF", "CF_PAGES_BRANCH", "WORKERS_CI_BRANCH", "GITHUB_HEAD_REF") ??
    // Netlify's names are too plain to trust anywhere else.
    (env.NETLIFY ? first(env, "HEAD", "BRANCH") : undefined) ??
    /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1]
  );
}

export function readPullRequest(env: Env): number | undefined {
  const own = variable(env, "MAPLE_PULL_REQUEST");
  if (own && !/^[1-9]\d{0,9}$/.test(own)) {
    throw new MapleError("bad_pull_request", {
      problem: `MAPLE_PULL_REQUEST is ${JSON.stringify(own)}, which is not a pull request's number.`,
      fix: "Give the number alone, such as 57.",
    });
  }
  const hosts = first(env, "VERCEL_GIT_PULL_REQUEST_ID", ...(env.NETLIFY ? ["REVIEW_ID"] : []));
  return Number(own ?? hosts ?? /^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1]) || undefined;
}

/** From Maple's own variables, else those of Vercel, Netlify, Cloudflare or GitHub Actions. */
export function readDeployment(env: Env): Deployed {
  const commits = ["MAPLE_COMMIT", "VERCEL_GIT_COMMIT_SHA", "CF_PAGES_COMMIT_SHA", "WORKERS_CI_COMMIT_SHA"];
  return {
    branch: readBranch(env),
    commit: first(env, ...commits, ...(env.NETLIFY ? ["COMMIT_REF"] : []), "GITHUB_SHA"),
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
  const queued = env.GITHUB_EVENT_NAME === "merge_group" || readBranch(env)?.startsWith("gh-readonly-queue/");
  return queued ? first(env, "MAPLE_COMMIT", "GITHUB_SHA") : undefined;
}
