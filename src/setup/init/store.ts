import { join } from "node:path";
import { chooseStore } from "../../config/store.ts";
import type { Agent } from "../agents/agent.ts";
import { findServer, readSettingsFile, stringsOf } from "../agents/entries.ts";
import { ALL_NEEDED_VARIABLES } from "../agents/needed-variables.ts";
import { CannotEdit } from "../edit/text.ts";
import type { GitHubRemote } from "../remote.ts";

/** The variables that choose a store, which hold no secret. */
export type StoreVariables = Record<string, string>;

export const FILE_STORE: StoreVariables = { MAPLE_STORE: "file" };

export function githubVariables({ owner, repo, apiUrl }: GitHubRemote): StoreVariables {
  const api = apiUrl ? { MAPLE_GITHUB_API: apiUrl } : undefined;
  return { MAPLE_STORE: "github", MAPLE_GITHUB_OWNER: owner, MAPLE_GITHUB_REPO: repo, ...api };
}

export const serverVariables = (url: string): StoreVariables => ({ MAPLE_STORE: "server", MAPLE_URL: url });

const STORES: Record<string, { variables: string[]; token: string } | undefined> = {
  github: {
    variables: ["MAPLE_GITHUB_OWNER", "MAPLE_GITHUB_REPO", "MAPLE_GITHUB_API", "MAPLE_TRUSTED_AUTHORS"],
    token: "GITHUB_TOKEN",
  },
  server: { variables: ["MAPLE_URL"], token: "MAPLE_TOKEN" },
};

/** Whether a variable has a part in choosing the store, so that the server and the hook must agree on it. */
export function choosesStore(name: string): boolean {
  return name === "MAPLE_STORE" || Object.values(STORES).some((store) => store?.variables.includes(name));
}

export const tokenNameOf = ({ MAPLE_STORE = "" }: StoreVariables) => STORES[MAPLE_STORE]?.token;

/** The part of a server's `env` that decides which comments it sees. */
export function storeOf(env: Record<string, string>): StoreVariables | undefined {
  // A value here may be a reference that only the agent can expand, so all that counts is which variables are set.
  const whichAreSet = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value && "set"]));
  const kind = env.MAPLE_STORE || chooseStore(whichAreSet);
  if (!kind) return undefined;
  const names = STORES[kind]?.variables ?? [];
  return { MAPLE_STORE: kind, ...Object.fromEntries(Object.entries(env).filter(([name]) => names.includes(name))) };
}

/** The `env` of the server that an agent's settings already have, without what it only passes on from the shell. */
export function configuredEnv(root: string, agent: Agent): Record<string, string> {
  // A token is kept, since in the original Maple's settings it alone chooses GitHub.
  const isPassedOn = ([name, value]: [string, string]) =>
    name !== "GITHUB_TOKEN" && ALL_NEEDED_VARIABLES.includes(name) && value === agent.reference?.(name);
  try {
    const env = stringsOf(findServer(agent, readSettingsFile(join(root, agent.server.file)))?.settings.env);
    return Object.fromEntries(Object.entries(env).filter((entry) => !isPassedOn(entry)));
  } catch (error) {
    // The user hears of the problem when `init` tries to edit this file.
    if (error instanceof CannotEdit) return {};
    throw error;
  }
}
