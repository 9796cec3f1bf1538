import { once } from "node:events";
import { branchOfCall } from "../agent/session.ts";
import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { isMapleError } from "../review/error.ts";
import { type BatchResult, reportLeftovers, runBatch } from "./batch.ts";
import { describeDuration } from "./duration.ts";
import { nextBatch } from "./next-batch.ts";
import { pause, placeOf, type WorkPlace, whileInPlace } from "./place.ts";
import { endProcesses } from "./process/end-processes.ts";
import { firstThatFitPrompt } from "./prompt.ts";
import { pushFixes } from "./push.ts";
import { shortLabel } from "./run/comments.ts";
import { closeAbandonedRuns } from "./run/folders.ts";
import type { WorkSetting } from "./setting.ts";
import { createTries } from "./tries.ts";

/** After a failure that is no comment's fault, the wait doubles from the first of these to the second. */
const FIRST_BACKOFF_MS = 15_000;
const LAST_BACKOFF_MS = 960_000;
/** Another agent took the whole batch first. */
const AFTER_LOST_CLAIM_MS = 1_000;

/** What has been done so far. */
export interface WorkTally {
  resolved: number;
  asked: number;
  gaveUp: number;
  commits: number;
  /** The comments of the last batch that still need an agent. */
  unfinished: Comment[];
  /** The commits that Maple has not pushed, by their branch. */
  unpushed: Map<string, string[]>;
}

export const emptyTally = (): WorkTally => ({
  resolved: 0,
  asked: 0,
  gaveUp: 0,
  commits: 0,
  unfinished: [],
  unpushed: new Map(),
});

function count(tally: WorkTally, branch: string, { progress: { finished, commits } }: BatchResult): void {
  for (const outcome of finished.values()) if (outcome !== "gone") tally[outcome]++;
  tally.commits += commits.length;
  if (commits.length > 0) tally.unpushed.set(branch, [...(tally.unpushed.get(branch) ?? []), ...commits]);
}

const isPassing = (error: unknown): error is Error =>
  isMapleError(error) &&
  (["unavailable", "rate_limited"].includes(error.kind) || ["agent_missing", "git_failed"].includes(error.code));

function createWorker(setting: WorkSetting, tally: WorkTally) {
  const { options, attendance, client, report, stop } = setting;
  const tries = createTries(setting);
  /** With `--once`, the comments that were there at the start. */
  let scope: Set<string> | undefined;
  let status = "";
  let noticed: string[] = [];

  function reportStatus(text: string, tone?: "bad"): void {
    if (text !== status) report(text, tone);
    status = text;
  }

  function notice(hints: string[]): void {
    for (const hint of hints) if (!noticed.includes(hint)) report(hint);
    noticed = hints;
  }

  async function giveUpWhereDue(comments: readonly Comment[], review: string): Promise<void> {
    for (const comment of comments.filter(tries.isSpent)) {
      await tries.giveUp(comment, review);
      tally.gaveUp++;
    }
  }

  async function push(place: WorkPlace): Promise<void> {
    try {
      await pushFixes(setting, place);
      tally.unpushed.delete(place.branch);
    } catch (error) {
      if (options.once || !isMapleError(error)) throw error;
      report(error.message, "bad");
    }
  }

  /** Gives the failure, if the agent could not work at all. */
  async function workOn(place: WorkPlace, batch: Comment[], signal: AbortSignal): Promise<Error | undefined> {
    reportStatus(`Starting ${client.id ? client.name : "the agent"} on ${batch.map(shortLabel).join(", ")}.`);
    for (const comment of batch) report(`  ${shortLabel(comment)} ${oneLine(comment.body, 100)}`);
    status = "";
    tally.unfinished = batch;
    const result = await runBatch(setting, place, batch, signal);
    count(tally, place.branch, result);
    if (signal.aborted && !stop.aborted)
      report(`${signal.reason} The agent was stopped, and no comment has lost a try.`, "bad");
    tries.charge(batch, result);
    tally.unfinished = batch.filter((comment) => !result.progress.finished.has(comment.id) && !tries.isSpent(comment));
    await giveUpWhereDue(result.comments, place.review);
    await attendance.release();
    if (tally.unpushed.has(place.branch) && !stop.aborted) {
      if (options.push) await push(place);
      else if (!options.once && result.progress.commits.length > 0) report("The fixes are committed, but not pushed.");
    }
    return result.blame && "failure" in result.blame ? result.blame.failure : undefined;
  }

  /** Waits for one batch and does it, for as long as the checkout stays as it is. */
  return async function step(signal: AbortSignal): Promise<{ isDone?: boolean; failure?: Error | undefined }> {
    const place = await placeOf(setting);
    if ("obstacle" in place) {
      if (options.once) throw place.obstacle;
      await attendance.listen(branchOfCall(setting.project), false);
      reportStatus(`${place.obstacle.message} Maple waits for that.`, "bad");
      if (!signal.aborted) await once(signal, "abort");
      return {};
    }
    await attendance.listen(place.review, !options.once);
    const found = await nextBatch(setting, place.review, signal, {
      notice,
      onIdle() {
        tally.unfinished = [];
        reportStatus(`Waiting for comments on ${JSON.stringify(place.review)}. Ctrl+C stops it.`);
      },
    });
    if (signal.aborted) return {};
    if (options.once && !scope && found.length === 0)
      report(`No comment on ${JSON.stringify(place.review)} waits for an agent.`);
    if (options.once) scope ??= new Set(found.map(({ id }) => id));
    const wanted = found.filter(({ id }) => scope?.has(id) ?? true);
    if (wanted.length === 0) {
      tally.unfinished = [];
      return { isDone: options.once };
    }

    const fresh = firstThatFitPrompt(wanted.filter((comment) => !tries.isSpent(comment)));
    await giveUpWhereDue(wanted, place.review);
    const batch = await attendance.claim(place.review, fresh);
    if (batch.length > 0) return { failure: await workOn(place, batch, signal) };
    await pause(AFTER_LOST_CLAIM_MS, signal);
    return {};
  };
}

/** Works until it is stopped, or with `--once` until nothing is left. What it does is added to `tally`. */
export async function work(setting: WorkSetting, tally: WorkTally): Promise<void> {
  const { options, attendance, checkout, report, stop } = setting;
  const step = createWorker(setting, tally);
  let backoffMs = FIRST_BACKOFF_MS;
  try {
    reportLeftovers(setting, await closeAbandonedRuns(checkout));
    while (!stop.aborted) {
      const { isDone, failure } = await whileInPlace(setting, step).catch((error) => {
        if (isPassing(error)) return { isDone: false, failure: error };
        throw error;
      });
      if (isDone || stop.aborted) return;
      if (!failure) {
        backoffMs = FIRST_BACKOFF_MS;
        continue;
      }
      if (options.once) throw failure;
      await attendance.release();
      await attendance.listen(branchOfCall(setting.project), false);
      report(failure.message, "bad");
      report(`No comment has lost a try. Maple starts again in ${describeDuration(backoffMs)}.`);
      await pause(backoffMs, stop);
      backoffMs = Math.min(backoffMs * 2, LAST_BACKOFF_MS);
    }
  } finally {
    // Otherwise a process that is still attaching a picture is left to finish.
    if (stop.aborted) await endProcesses({ mark: `MAPLE_WORK=${attendance.agent}` });
    await attendance.leave();
  }
}
