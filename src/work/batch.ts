import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { readings } from "../agent/readings.ts";
import type { Comment } from "../review/comment.ts";
import { type Blame, blameFor } from "./blame.ts";
import { createComplaints } from "./clients/failure.ts";
import { currentReview } from "./next-batch.ts";
import type { WorkPlace } from "./place.ts";
import { prepareRun } from "./prepare-run.ts";
import { runAgent } from "./process/run-agent.ts";
import { type BatchProgress, followBatch } from "./progress.ts";
import { promptFor } from "./prompt.ts";
import { closeRun, lastLog, openRun } from "./run/folders.ts";
import type { WorkRun } from "./run/run-file.ts";
import type { WorkSetting } from "./setting.ts";
import { reviewVariables } from "./variables.ts";

const LOOK_MS = 200;
/** How long an agent may go on once its batch is finished. It has only its last words to say. */
const WINDING_UP_MS = 60_000;

export interface BatchResult {
  progress: BatchProgress;
  /** The review after the run. */
  comments: readonly Comment[];
  /** Absent if the batch is finished, or if the run was stopped from outside. */
  blame?: Blame | undefined;
}

export function reportLeftovers({ report }: WorkSetting, patches: readonly string[]): void {
  for (const patch of patches) report(`The agent left edits that are not committed. They are saved in ${patch}`, "bad");
}

async function supervise(
  setting: WorkSetting,
  run: WorkRun,
  batch: Comment[],
  outer: AbortSignal,
): Promise<BatchResult> {
  const { client, options, project } = setting;
  const { review } = run;
  const start = await prepareRun(setting, run, await promptFor(run, batch, { hasTools: !!client.id }));
  const { progress, takeEvents, takeReview } = followBatch(setting, run, batch);
  const complaints = createComplaints(client);
  const ending = new AbortController();
  const isFinished = () => progress.finished.size === batch.length;
  let deadline = Date.now() + options.timeoutMs;
  let storeTrouble: Error | undefined;

  async function watchReview(): Promise<void> {
    for await (const reading of readings(project.store, review, ending.signal)) {
      if ("trouble" in reading) storeTrouble = reading.trouble;
      else if (await takeReview(reading.snapshot.comments)) {
        deadline = Date.now() + Math.min(options.timeoutMs, isFinished() ? WINDING_UP_MS : options.timeoutMs);
      }
    }
  }
  // The read after the run meets the same error, and reports it.
  const watching = watchReview().catch(() => {});
  function catchUp(): void {
    if (takeEvents() && client.id) complaints.forget();
  }
  function onLine(line: string, stream: "stdout" | "stderr"): void {
    // First, so that a call which came before this line does not make it forgotten.
    catchUp();
    complaints.hear(line, stream);
  }
  function look(): void {
    catchUp();
    const isInVain = progress.takenBack || progress.outdated || complaints.isRetryingInVain();
    if (outer.aborted || Date.now() > deadline || isInVain) ending.abort();
  }
  if (outer.aborted) ending.abort();
  const timer = setInterval(look, LOOK_MS);
  const logFile = join(run.folder, "output.log");
  const exit = await runAgent(start, { signal: ending.signal, logFile, onLine }).finally(() => {
    clearInterval(timer);
    ending.abort();
  });
  await watching;
  await copyFile(logFile, lastLog(run)).catch(() => {});

  takeEvents();
  const comments = (await currentReview(setting, review))?.comments;
  if (comments) await takeReview(comments);
  if (progress.takenBack) {
    const rest = isFinished() ? "" : " The rest of the batch starts again, and has lost no try.";
    setting.report(`The agent was stopped, because ${progress.takenBack}.${rest}`, "bad");
  }
  const isBlameless = !comments || isFinished() || outer.aborted || progress.takenBack;
  const blame = isBlameless ? undefined : blameFor(setting, { exit, progress, complaints, storeTrouble });
  return { progress, comments: comments ?? [], blame };
}

/** Starts the agent on a batch that is claimed, and clears up after it. `signal` stops it, through nobody's fault. */
export async function runBatch(
  setting: WorkSetting,
  place: WorkPlace,
  batch: Comment[],
  signal: AbortSignal,
): Promise<BatchResult> {
  const { checkout, projectFolder, env, attendance } = setting;
  const variables = { ...reviewVariables(env), MAPLE_WORK: attendance.agent };
  const comments = batch.map(({ id, number }) => ({ id, number }));
  const run = await openRun({ ...checkout, ...place, comments, project: projectFolder, variables });
  try {
    return await supervise(setting, run, batch, signal);
  } finally {
    reportLeftovers(setting, await closeRun(run));
  }
}
