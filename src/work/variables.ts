import { chooseStore } from "../config/store.ts";
import type { Env } from "../config/variables.ts";
import { stringsOf } from "../setup/agents/entries.ts";
import type { AgentConnection } from "../setup/doctor/connections.ts";
import { choosesStore } from "../setup/init/store.ts";

/** What Maple's server reads, and what git, a browser or a request needs where the server uses one. */
const FOR_THE_SERVER =
  /^(MAPLE_|GITHUB_(TOKEN|HEAD_REF|REF|EVENT_|ACTIONS|REPOSITORY|SERVER_URL)|AWS_|GIT_(AUTHOR|COMMITTER|CONFIG)_|XDG_|PLAYWRIGHT_|(HTTPS?|NO)_PROXY$|(NODE_EXTRA_CA_CERTS|SSH_AUTH_SOCK|GNUPGHOME)$)/i;

/** The names of the variables that a run's server must get. */
export const serverVariableNames = (env: Env) =>
  Object.keys(env).filter((name) => FOR_THE_SERVER.test(name) && env[name]);

/**
 * The shell's variables, with those that an agent's settings give to Maple's server. Where the shell chooses a store,
 * as a job may, that one stands. The store is always named, so that every program of a run comes to the same one.
 */
export function variablesOfWork(shell: Env, connection: AgentConnection | undefined, root: string): Env {
  const surrounding = { ...shell, ...connection?.variables };
  const expanded = Object.entries(stringsOf(connection?.server?.env)).map(([name, value]) => [
    name,
    connection?.agent.expand(value, surrounding, root),
  ]);
  const configured: Env = { ...connection?.variables, ...Object.fromEntries(expanded) };
  const shellsStore = chooseStore(shell);
  const names = serverVariableNames(configured).filter((name) => !(shellsStore && choosesStore(name) && shell[name]));
  const env = { ...shell, ...Object.fromEntries(names.map((name) => [name, configured[name]])) };
  return { ...env, MAPLE_STORE: shellsStore ?? chooseStore(env) ?? "file" };
}

/** The variables that say which review is meant. They hold no secret. */
export function reviewVariables(env: Env): Record<string, string> {
  const names = Object.keys(env).filter((name) => choosesStore(name) || /^MAPLE_(BRANCH|PULL_REQUEST)$/.test(name));
  return Object.fromEntries(names.map((name) => [name, env[name] ?? ""]));
}
