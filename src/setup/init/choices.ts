import { type Env, urlVariable } from "../../config/variables.ts";
import { MapleError } from "../../review/error.ts";
import type { Agent } from "../agents/agent.ts";
import { AGENTS, agentsIn } from "../agents/all.ts";
import { claude } from "../agents/claude.ts";
import type { ProjectLayout } from "../project.ts";
import { findRemote, parseRemote } from "../remote.ts";
import { configuredEnv, FILE_STORE, githubVariables, type StoreVariables, serverVariables, storeOf } from "./store.ts";

/** The flags of `maple init`, or the answers to its questions. */
export interface Wishes {
  agent?: string[] | undefined;
  store?: string | undefined;
  repo?: string | undefined;
  url?: string | undefined;
  route?: boolean | undefined;
  workflow?: boolean | undefined;
}

export function chooseAgents({ root }: ProjectLayout, { agent }: Wishes): Agent[] {
  const chosen = agent ? AGENTS.filter(({ id }) => agent.includes(id)) : agentsIn(root);
  return chosen.length > 0 ? chosen : [claude];
}

function githubStore({ root }: ProjectLayout, repo: string | undefined, env: Env): StoreVariables {
  const remote = findRemote(root);
  const named = repo === undefined ? remote : parseRemote(`github.com/${repo}`);
  if (named) return githubVariables({ ...named, apiUrl: urlVariable(env, "MAPLE_GITHUB_API") ?? remote?.apiUrl });
  throw new MapleError("no_remote", {
    problem:
      repo === undefined ? "This repository has no GitHub remote." : `${JSON.stringify(repo)} is not a repository.`,
    fix: "Name one with --repo owner/name. Nothing was written.",
  });
}

function serverStore(url: string | undefined): StoreVariables {
  const address = urlVariable({ "--url": url }, "--url");
  if (address && !new URL(address).username) return serverVariables(address);
  throw new MapleError("no_server", {
    problem: "The team server needs an address, with no password in it.",
    fix: "Give it with --url, as in https://maple.example.com/api/maple. Nothing was written.",
  });
}

/** The store that the project's agents already use. */
export function existingStore({ root }: ProjectLayout, agents: readonly Agent[] = AGENTS): StoreVariables | undefined {
  return agents.map((agent) => storeOf(configuredEnv(root, agent))).find(Boolean);
}

function wishedStoreKind({ store, repo, url }: Wishes): string | undefined {
  if (store !== undefined) return store;
  if (repo) return "github";
  return url ? "server" : undefined;
}

/** The workflow and the route keep a review on its pull request, where an agent on files would never see it. */
export const needsGitHub = ({ workflow, route }: Wishes) => Boolean(workflow || route);

function defaultStore(project: ProjectLayout, wishes: Wishes, env: Env): StoreVariables {
  return needsGitHub(wishes) && findRemote(project.root) ? githubStore(project, undefined, env) : FILE_STORE;
}

/**
 * The store that the user asked for. If they named none, an agent keeps its own store or joins the other agents',
 * so that a second run never moves a review.
 */
export function wishedStore(project: ProjectLayout, agent: Agent, wishes: Wishes, env: Env): StoreVariables {
  switch (wishedStoreKind(wishes)) {
    case "file":
      return FILE_STORE;
    case "github":
      return githubStore(project, wishes.repo, env);
    case "server":
      return serverStore(wishes.url);
    default:
      return existingStore(project, [agent, ...AGENTS]) ?? defaultStore(project, wishes, env);
  }
}
