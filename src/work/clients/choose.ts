import which from "which";
import type { Env } from "../../config/variables.ts";
import { MapleError } from "../../review/error.ts";
import type { AgentConnection } from "../../setup/doctor/connections.ts";
import { claudeClient } from "./claude.ts";
import type { HeadlessClient } from "./client.ts";
import { codexClient } from "./codex.ts";
import { geminiClient } from "./gemini.ts";

/** In the order of preference. */
const CLIENTS = [claudeClient, codexClient, geminiClient];

export interface AgentChoice {
  agent?: string | undefined;
  command?: string | undefined;
}

/** Any other agent, whose permissions are those that its command gives it. */
const commandClient = (command: string): HeadlessClient => ({
  name: "The agent",
  program: command,
  cures: { install: "Check the program that --command names", signIn: "Sign that agent in, in this shell." },
  launch: () => ({ args: [] }),
});

export const findProgram = ({ program }: HeadlessClient, env: Env) =>
  which.sync(program, { nothrow: true, ...(env.PATH && { path: env.PATH }) }) ?? undefined;

export const missingClient = ({ id, name, program, cures }: HeadlessClient) =>
  new MapleError("agent_missing", {
    problem: id ? `${name} is not installed: there is no \`${program}\` in PATH.` : "The shell did not find the agent.",
    fix: `${cures.install}, or choose another agent with --agent.`,
  });

/**
 * The agent to run, and why if nobody named it: the first in PATH of those that the project is set up for, or where it
 * is set up for none of them, the first in PATH.
 */
export function chooseClient({ agent, command }: AgentChoice, connections: readonly AgentConnection[], env: Env) {
  if (command) return { client: commandClient(command) };
  const setUp = CLIENTS.filter(({ id }) => connections.some((each) => each.agent.id === id && each.server));
  const preferred = agent ? CLIENTS.filter(({ id }) => id === agent) : setUp;
  const client = (preferred.length > 0 ? preferred : CLIENTS).find((each) => findProgram(each, env));
  if (client && agent) return { client };
  if (client) {
    const among = setUp.length > 0 ? "that this project is set up for" : "of claude, codex and gemini";
    return { client, why: `It is the first agent in PATH ${among}; --agent chooses another.` };
  }
  if (preferred[0]) throw missingClient(preferred[0]);
  throw new MapleError("agent_missing", {
    problem: "There is no agent to run: none of `claude`, `codex` and `gemini` is in PATH.",
    fix: "Install one of them, or give any other agent's command with --command.",
  });
}
