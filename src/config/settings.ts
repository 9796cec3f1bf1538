import { MapleError } from "../review/error.ts";
import { type Env, urlVariable, variable } from "./variables.ts";

/** Who is reading the variables. They differ in which they read, and in what a lone token means. */
export type Reader = "mcp" | "hook" | "cli";

export interface GitHubSettings {
  kind: "github";
  owner: string;
  repo: string;
  token: string;
  apiUrl: string | undefined;
}

export interface ServerSettings {
  kind: "server";
  url: string;
  token: string;
}

export interface Settings {
  store: { kind: "file" } | GitHubSettings | ServerSettings;
  /** `MAPLE_URL`. It may hold `{branch}`. */
  routeUrl?: string | undefined;
  /** `MAPLE_GATE_TOKEN`, and the App that it is from. */
  gate?: { token: string; appId: string | undefined } | undefined;
  requireApproval: boolean;
}

const READER_NAMES = { mcp: "Maple's MCP server", hook: "Maple's stop hook", cli: "the maple command" };

const CURES = {
  MAPLE_GITHUB_OWNER: "Set it to the account or organisation that owns the repository",
  MAPLE_GITHUB_REPO: "Set it to the repository's name, without its owner",
  GITHUB_TOKEN: "Set it to a token that can read and write the repository's pull requests (`gh auth token` prints one)",
  MAPLE_URL: "Set it to the team server's address, ending in /api/maple",
  MAPLE_TOKEN: "Set it to a token that the team server issued for this project",
};

function required(name: keyof typeof CURES, value: string | undefined, reader: Reader): string {
  if (value) return value;
  throw new MapleError("missing_variable", {
    problem: `${name} is not set; ${READER_NAMES[reader]} cannot start without it.`,
    fix: `${CURES[name]}, or set MAPLE_STORE=file to keep comments on this machine.`,
  });
}

function readStore(env: Env, reader: Reader): Settings["store"] {
  const owner = variable(env, "MAPLE_GITHUB_OWNER");
  const repo = variable(env, "MAPLE_GITHUB_REPO");
  const token = variable(env, "GITHUB_TOKEN");
  // Many shells export a token for other tools, and hooks and commands inherit it.
  const implied = owner || repo || (token && reader === "mcp") ? "github" : "file";
  const kind = variable(env, "MAPLE_STORE") ?? implied;
  switch (kind) {
    case "file":
      return { kind };
    case "github":
      return {
        kind,
        owner: required("MAPLE_GITHUB_OWNER", owner, reader),
        repo: required("MAPLE_GITHUB_REPO", repo, reader),
        token: required("GITHUB_TOKEN", token, reader),
        apiUrl: urlVariable(env, "MAPLE_GITHUB_API"),
      };
    case "server":
      return {
        kind,
        url: required("MAPLE_URL", urlVariable(env, "MAPLE_URL"), reader),
        token: required("MAPLE_TOKEN", variable(env, "MAPLE_TOKEN"), reader),
      };
    default:
      throw new MapleError("unknown_store", {
        problem: `MAPLE_STORE is ${JSON.stringify(kind)}, which is not a store.`,
        fix: "Set it to file, github or server.",
      });
  }
}

export function requiresApproval(env: Env): boolean {
  return variable(env, "MAPLE_REQUIRE_APPROVAL") === "true";
}

/** Every start-up check of the MCP server, the hook and the CLI. */
export function readSettings(env: Env, reader: Reader): Settings {
  const store = readStore(env, reader);
  if (reader === "hook") return { store, requireApproval: false };

  for (const name of Object.keys(env)) {
    // Also those that are read only later, so that a bad one shows now and not in the middle of a task.
    if (name.startsWith("MAPLE_") && name !== "MAPLE_BRANCH") variable(env, name);
  }
  const token = variable(env, "MAPLE_GATE_TOKEN");
  if (token && variable(env, "MAPLE_URL")) {
    throw new MapleError("two_gate_publishers", {
      problem: "MAPLE_URL and MAPLE_GATE_TOKEN are both set, and only one may publish the gate.",
      fix: "Keep MAPLE_URL on a developer's machine, and MAPLE_GATE_TOKEN in CI.",
    });
  }
  return {
    store,
    routeUrl: urlVariable(env, "MAPLE_URL"),
    gate: token ? { token, appId: variable(env, "MAPLE_GATE_APP_ID") } : undefined,
    requireApproval: requiresApproval(env),
  };
}
