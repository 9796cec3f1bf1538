import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { awaitsAnswer } from "../review/filters.ts";
import { versionOf } from "../review/version.ts";
import { namedPaths } from "./copy/land.ts";
import { wantedAmong } from "./next-batch.ts";
import { isNamed, shortLabel, takenBack } from "./run/comments.ts";
import { eventsOf, type RunEvent } from "./run/events.ts";
import type { WorkRun } from "./run/run-file.ts";
import type { WorkSetting } from "./setting.ts";

/** Follows one batch, by what the agent does through Maple and by what becomes of the comments, and reports it. */
export function followBatch(setting: WorkSetting, run: WorkRun, batch: readonly Comment[]) {
  const { report } = setting;
  const progress = {
    isConnected: false,
    hasCalled: false,
    /** The ids of the comments that the agent has come to. */
    begun: new Set<string>(),
    commits: [] as string[],
    /** The files in which a person's edits kept a fix from being committed, by the comment then in hand. */
    overlaps: new Map<string, string[]>(),
    /** Says which comments were deleted or are held again, which ends the run. */
    takenBack: undefined as string | undefined,
    /** The files in which the copy is too old for a fix, which ends the run too. */
    outdated: undefined as string[] | undefined,
    /** A person's git command, for as long as a fix has not got past it. */
    waitsFor: undefined as string | undefined,
    /** What became of each comment that needs no agent any more. */
    finished: new Map<string, "resolved" | "asked" | "gone">(),
  };
  let seen = 0;
  let inHand = batch[0];

  function take(event: RunEvent): void {
    if (event.type === "connected") progress.isConnected = true;
    if (event.type === "committed") {
      progress.commits.push(event.sha);
      report(`Committed ${event.sha.slice(0, 7)} ${oneLine(event.subject, 100)}`);
    }
    if (event.type === "overlapped") {
      if (inHand) progress.overlaps.set(inHand.id, event.paths);
      report(`A fix was not committed, because it overlaps uncommitted edits in ${namedPaths(event.paths)}.`, "bad");
    }
    if (event.type === "outdated") progress.outdated = event.paths;
    if (event.type === "taken back") progress.takenBack ??= event.what;
    if (event.type === "waited") progress.waitsFor = undefined;
    if (event.type === "waiting") {
      if (!progress.waitsFor) report(`A fix waits for your \`${event.command}\` to finish.`);
      progress.waitsFor = event.command;
    }
    if (event.type !== "called") return;
    progress.hasCalled = true;
    const comment = batch.find((each) => isNamed(each, event.id));
    if (!comment) return;
    inHand = comment;
    progress.begun.add(comment.id);
    if (event.action !== "other") report(`${event.action === "read" ? "Reading" : "Checking"} ${shortLabel(comment)}.`);
  }

  /** Gives whether there was anything new. */
  function takeEvents(): boolean {
    const fresh = eventsOf(run).slice(seen);
    seen += fresh.length;
    fresh.forEach(take);
    return fresh.length > 0;
  }

  function finish(before: Comment, now: Comment | undefined): void {
    const label = shortLabel(before);
    if (now && !now.withdrawn && awaitsAnswer(now)) {
      progress.finished.set(before.id, "asked");
      report(`Asked about ${label}: ${oneLine(now.replies?.at(-1)?.body ?? "", 200)}`);
    } else if (now?.status === "resolved" && now.resolution?.at !== before.resolution?.at) {
      progress.finished.set(before.id, "resolved");
      const { sha = "", note } = now.resolution ?? {};
      report(`Resolved ${label} in ${oneLine(sha.slice(0, 7), 7)}${note ? `: ${oneLine(note, 200)}` : "."}`, "good");
    } else progress.finished.set(before.id, "gone");
  }

  /** Gives whether another comment is finished. */
  async function takeReview(comments: readonly Comment[]): Promise<boolean> {
    const wanted = new Set((await wantedAmong(setting, comments)).map(({ id }) => id));
    takeEvents();
    progress.takenBack ??= takenBack(run, comments);
    const count = progress.finished.size;
    for (const before of batch) {
      const now = comments.find(({ id }) => id === before.id);
      // An agent that follows its question with another reply has taken the question back.
      if (now && wanted.has(now.id) && versionOf(now) === versionOf(before)) progress.finished.delete(now.id);
      // One that was only read may yet be resolved again, or get a question.
      const isSettled = ["resolved", "asked"].includes(progress.finished.get(before.id) ?? "");
      if (!isSettled && !wanted.has(before.id)) finish(before, now);
    }
    return progress.finished.size > count;
  }

  return { progress, takeEvents, takeReview };
}

export type BatchProgress = ReturnType<typeof followBatch>["progress"];
