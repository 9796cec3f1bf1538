import { MapleError } from "../review/error.ts";
import type { GitHubHandlerOptions } from "../route/options.ts";
import { isPreview, readDeployment, readTrustedAuthors } from "./deployment.ts";
import { bucketFromEnv, mediaRepositoryFromEnv, neededBy } from "./media.ts";
import { requiresApproval } from "./settings.ts";
import { chooseStore } from "./store.ts";
import { type Env, missingVariable, urlVariable, variable } from "./variables.ts";

/** A host that does not say what it is, as workers do not, is taken for production. */
export function servesRoute(env: Env): boolean {
  return isPreview(env) || env.NODE_ENV === "development" || env.NODE_ENV === "test";
}

const CURES = {
  MAPLE_GITHUB_OWNER: "the account or organisation that owns the repository",
  MAPLE_GITHUB_REPO: "the repository's name, without its owner",
  MAPLE_GITHUB_CLIENT_ID: "the client ID of the GitHub App that reviewers sign in with (`maple setup app` makes one)",
  MAPLE_SESSION_SECRET: "32 or more random characters (`openssl rand -hex 32` prints some)",
};

function required(env: Env, name: keyof typeof CURES, hostsName?: string): string {
  const value = variable(env, name) ?? (hostsName && variable(env, hostsName));
  if (value) return value;
  throw missingVariable(name, { needer: "Maple's route", fix: `In the preview's settings, set it to ${CURES[name]}.` });
}

function readGateApp(env: Env): GitHubHandlerOptions["gate"] {
  // The App's id alone is no mistake: the workflow and the agent's tools use it too.
  const given = ["MAPLE_GATE_PRIVATE_KEY", "MAPLE_GATE_INSTALLATION_ID"].find((name) => variable(env, name));
  if (!given) return undefined;
  return {
    appId: neededBy(env, given, "MAPLE_GATE_APP_ID"),
    installationId: neededBy(env, given, "MAPLE_GATE_INSTALLATION_ID"),
    privateKey: neededBy(env, given, "MAPLE_GATE_PRIVATE_KEY"),
  };
}

export function readRouteOptions(env: Env): GitHubHandlerOptions {
  const store = chooseStore(env) ?? "github";
  if (store !== "github") {
    throw new MapleError("unknown_store", {
      problem: `MAPLE_STORE is ${JSON.stringify(store)}, and handlerFromEnv keeps comments only on GitHub.`,
      fix: "Unset it, or pass another store to createMapleHandler.",
    });
  }
  return {
    github: {
      owner: required(env, "MAPLE_GITHUB_OWNER", "VERCEL_GIT_REPO_OWNER"),
      repo: required(env, "MAPLE_GITHUB_REPO", "VERCEL_GIT_REPO_SLUG"),
      clientId: required(env, "MAPLE_GITHUB_CLIENT_ID"),
      sessionSecret: required(env, "MAPLE_SESSION_SECRET"),
      apiUrl: urlVariable(env, "MAPLE_GITHUB_API"),
      trustedAuthors: readTrustedAuthors(env),
    },
    ...readDeployment(env),
    media: mediaRepositoryFromEnv(env) ?? bucketFromEnv(env),
    requireApproval: requiresApproval(env),
    gate: readGateApp(env),
    gateRefresh: variable(env, "MAPLE_GATE_REFRESH") === "1",
  };
}
