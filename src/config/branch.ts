import { type Env, firstVariable, variable } from "./variables.ts";

/** What a build or a job says that it is about. These hosts check out no branch, or one with another name. */
function branchOfHost(env: Env): string | undefined {
  // Netlify's names are too plain to trust anywhere else.
  const netlify = env.NETLIFY ? ["HEAD", "BRANCH"] : [];
  return firstVariable(
    env,
    "VERCEL_GIT_COMMIT_REF",
    "CF_PAGES_BRANCH",
    "WORKERS_CI_BRANCH",
    "GITHUB_HEAD_REF",
    ...netlify,
  );
}

/**
 * The branch under review, wherever a call names none. The MCP server, the Stop hook, the commands, the dev server, the
 * build and a preview's route all ask here. `checkedOut` is left out where there is no git.
 */
export function chooseBranch(env: Env, checkedOut?: () => string | undefined): string | undefined {
  return (
    variable(env, "MAPLE_BRANCH") ??
    branchOfHost(env) ??
    checkedOut?.() ??
    // Last, because a GitHub Actions job that a comment starts has the default branch here, whatever it checks out.
    /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? "")?.[1]
  );
}
