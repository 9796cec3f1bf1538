import { cannotBeWoken } from "../agents/waking.ts";
import { broken, type Finding, note } from "../finding.ts";
import { mapleCommand, type ProjectLayout } from "../project.ts";
import type { AgentConnection } from "./connections.ts";

/** Whether a comment can start a turn of the agent when it is idle. */
export function checkWaking(connection: AgentConnection, project: ProjectLayout, repair: string): Finding[] {
  const { agent, hook, wakeHook } = connection;
  if (!agent.wokenBy) {
    const { problem, fix } = cannotBeWoken(agent, mapleCommand(project, "work"));
    return [note("cannot_wake", problem, fix)];
  }
  // With no stop hook either, that finding already has the cure.
  if (agent.wokenBy !== "hook" || (!hook && !wakeHook)) return [];
  if (!wakeHook) {
    return [note("no_wake_hook", "A comment does not wake the idle agent: that hook is not set up.", `Run ${repair}.`)];
  }
  if (wakeHook.asyncRewake === true) return [];
  const message = "The hook that wakes the agent lacks `asyncRewake`, so the agent waits for it after a turn.";
  return [broken("wake_hook_blocks", message, `Run ${repair}.`)];
}
