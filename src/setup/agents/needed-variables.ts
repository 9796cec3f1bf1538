/**
 * What the MCP server and the stop hook read from the shell, for the agents that pass on only what their settings
 * name. The variables that choose the store are not here, because `init` writes their values.
 */

/** `maple work` sets the last two for the agent that it starts. */
const LOOP = ["MAPLE_HOOK", "MAPLE_WORK", "MAPLE_WORK_RUN"];

/** Without these the server would read another branch than the hook, or another fork's pull request. */
const BRANCH = ["MAPLE_BRANCH", "MAPLE_PULL_REQUEST", "GITHUB_HEAD_REF", "GITHUB_REF", "GITHUB_EVENT_PATH"];

/** The same, where the agent runs in a host's build. */
export const HOST_VARIABLES = [
  "VERCEL_GIT_COMMIT_REF",
  "VERCEL_GIT_PULL_REQUEST_ID",
  "CF_PAGES_BRANCH",
  "WORKERS_CI_BRANCH",
  "NETLIFY",
  "HEAD",
  "BRANCH",
  "REVIEW_ID",
];

/** Node reads these, to reach a store through a company's proxy. */
const NETWORK = [
  "NODE_EXTRA_CA_CERTS",
  "NODE_USE_SYSTEM_CA",
  "NODE_USE_ENV_PROXY",
  "HTTPS_PROXY",
  "HTTP_PROXY",
  "NO_PROXY",
];

const REPLAY = [
  "MAPLE_BROWSER",
  "MAPLE_PREVIEW_HEADER",
  "MAPLE_STORAGE_STATE",
  "MAPLE_REPLAY_READS",
  "PLAYWRIGHT_BROWSERS_PATH",
];

const PICTURES = [
  "MAPLE_MEDIA_REPO",
  "MAPLE_MEDIA_TOKEN",
  "MAPLE_S3_URL",
  "MAPLE_S3_ACCESS_KEY_ID",
  "MAPLE_S3_SECRET_ACCESS_KEY",
  "MAPLE_S3_SESSION_TOKEN",
  "MAPLE_S3_REGION",
  "AWS_ACCESS_KEY_ID",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "AWS_REGION",
  "AWS_DEFAULT_REGION",
];

const GATE = ["MAPLE_URL", "MAPLE_PREVIEW_HEADER", "MAPLE_GATE_TOKEN", "MAPLE_GATE_APP_ID", "MAPLE_REQUIRE_APPROVAL"];

const BY_STORE: Record<string, string[] | undefined> = {
  // In a job of GitHub Actions the hook publishes the gate, and so opens the project as the server does.
  github: ["GITHUB_TOKEN", "MAPLE_GITHUB_API", "MAPLE_TRUSTED_AUTHORS", ...PICTURES, ...GATE, ...NETWORK],
  server: ["MAPLE_TOKEN", ...NETWORK],
};

/** The names of the variables that the server or the hook may read on one kind of store. */
export function neededVariables(program: "mcp" | "hook", storeKind: string): string[] {
  const shared = [...(BY_STORE[storeKind] ?? []), ...LOOP, ...BRANCH, ...HOST_VARIABLES];
  return program === "hook" ? shared : [...new Set([...shared, "MAPLE_COMMIT", ...REPLAY])];
}

/** The same for either program and any store. */
export const ALL_NEEDED_VARIABLES = [...new Set(Object.keys(BY_STORE).flatMap((kind) => neededVariables("mcp", kind)))];
