import { MapleError } from "../review/error.ts";
import { readPullRequest, readTrustedAuthors } from "./deployment.ts";
import { type Env, firstVariable, missingVariable, urlVariable, variable } from "./variables.ts";

type StoreKind = "file" | "github" | "server";

/** The programs on a developer's machine that read these variables, as messages name them. */
const PROGRAM_NAMES = {
  mcp: "Maple's MCP server",
  "plugin-mcp": "Maple's MCP server",
  hook: "Maple's stop hook",
  cli: "the maple command",
};

export type MapleProgram = keyof typeof PROGRAM_NAMES;

export interface GitHubSettings {
  kind: "github";
  owner: string;
  repo: string;
  token: string;
  apiUrl: string | undefined;
  trustedAuthors: string[];
  pullRequest: number | undefined;
}

/** Whether a token is a workflow's. GITHUB_ACTIONS would not do as the sign, since some agents keep it from a server. */
export const isJobToken = (token: string) => token.startsWith("ghs_");

export interface ServerSettings {
  kind: "server";
  url: string;
  token: string;
  pullRequest: number | undefined;
}

export type StoreSettings = { kind: "file" } | GitHubSettings | ServerSettings;

/**
 * The kind of store that some variables ask for: the one named, else GitHub if its owner or repository is set.
 * Undefined where they ask for none, which leaves it to the host's own default.
 *
 * There is one exception. The original Maple's MCP server took a lone GITHUB_TOKEN to mean GitHub, so ours does too
 * where an agent's settings start it. Everything else inherits the shell, which often exports a token for other tools.
 */
export function chooseStore(env: Env, { loneTokenMeansGitHub = false } = {}): StoreKind | undefined {
  const named = variable(env, "MAPLE_STORE");
  if (named === "file" || named === "github" || named === "server") return named;
  if (named) {
    throw new MapleError("unknown_store", {
      problem: `MAPLE_STORE is ${JSON.stringify(named)}, which is not a store.`,
      fix: "Set it to file, github or server. For PostgreSQL on a team server, unset it and set DATABASE_URL.",
    });
  }
  const signs = ["MAPLE_GITHUB_OWNER", "MAPLE_GITHUB_REPO", ...(loneTokenMeansGitHub ? ["GITHUB_TOKEN"] : [])];
  return firstVariable(env, ...signs) ? "github" : undefined;
}

const CURES = {
  MAPLE_GITHUB_OWNER: "Set it to the account or organisation that owns the repository",
  MAPLE_GITHUB_REPO: "Set it to the repository's name, without its owner",
  GITHUB_TOKEN: "Set it to a token that can read and write the repository's pull requests (`gh auth token` prints one)",
  MAPLE_URL: "Set it to the team server's address, ending in /api/maple",
  MAPLE_TOKEN: "Set it to a token that the team server issued for this project",
};

/** All that it takes to open the chosen store on a developer's machine, where the default is files. */
export function readStoreSettings(env: Env, program: MapleProgram): StoreSettings {
  function required(name: keyof typeof CURES, read = variable): string {
    const value = read(env, name);
    if (value) return value;
    const fix = `${CURES[name]}, or set MAPLE_STORE=file to keep comments on this machine.`;
    throw missingVariable(name, { needer: PROGRAM_NAMES[program], fix });
  }

  const kind = chooseStore(env, { loneTokenMeansGitHub: program === "mcp" }) ?? "file";
  if (kind === "file") return { kind };
  if (kind === "server") {
    const pullRequest = readPullRequest(env);
    return { kind, url: required("MAPLE_URL", urlVariable), token: required("MAPLE_TOKEN"), pullRequest };
  }
  return {
    kind,
    owner: required("MAPLE_GITHUB_OWNER"),
    repo: required("MAPLE_GITHUB_REPO"),
    token: required("GITHUB_TOKEN"),
    apiUrl: urlVariable(env, "MAPLE_GITHUB_API"),
    trustedAuthors: readTrustedAuthors(env),
    pullRequest: readPullRequest(env),
  };
}
