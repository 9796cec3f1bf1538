import { setTimeout as sleep } from "node:timers/promises";
import { MapleError } from "../../review/error.ts";
import { runningGitCommand } from "../process/git-commands.ts";
import { noteEvent } from "../run/events.ts";
import type { WorkRun } from "../run/run-file.ts";

/** Some clients give up on a tool after a minute. */
const PATIENCE_MS = 45_000;
const LOOK_MS = 200;

/** Waits until no git command of a person's is changing the checkout. `lastCheck` runs after any such wait. */
export async function giveWayToGit(run: WorkRun, lastCheck: () => Promise<void>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let isNoted = false; ; isNoted = true) {
    let command = runningGitCommand(run.root);
    if (!command) {
      await lastCheck();
      command = runningGitCommand(run.root);
    }
    if (!command) return isNoted ? noteEvent(run, { type: "waited" }) : undefined;
    if (!isNoted) noteEvent(run, { type: "waiting", command });
    if (Date.now() > deadline) {
      throw new MapleError("git_running", {
        kind: "conflict",
        problem: `Nothing was committed yet, because a person's \`${command}\` is still running in the checkout.`,
        fix: "Keep your edits, and make the same call again.",
      });
    }
    await sleep(LOOK_MS);
  }
}
