import type { Agent } from "./agent.ts";

/** The argument with which the stop hook's program waits for work in the background. */
export const WAKE_FLAG = "--wake";

/** Claude Code runs such a hook in the background, and starts a turn if it exits with 2. It may wait for a week. */
export const WAKE_HOOK_SETTINGS = { asyncRewake: true, timeout: 7 * 24 * 60 * 60 };

/** A turn ends with one of these. The second is for a turn in which the model's API failed. */
export const WAKE_EVENTS = ["Stop", "StopFailure"];

/** What `init` and `doctor` say of an agent that has no way to be woken. */
export function cannotBeWoken({ name }: Agent, workCommand: string): { problem: string; fix: string } {
  return {
    problem: `${name} cannot be woken when it is idle.`,
    fix: `To have a comment start an agent, run \`${workCommand}\`.`,
  };
}
