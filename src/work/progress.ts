import type { Comment } from "../review/comment.ts";
import { oneLine } from "../review/describe.ts";
import { awaitsAnswer } from "../review/filters.ts";
import { numberIn } from "../review/numbers.ts";
import { versionOf } from "../review/version.ts";
import { namedPaths } from "./copy/land.ts";
import { wantedAmong } from "./next-batch.ts";
import { eventsOf, type RunEvent } from "./run/events.ts";
import type { WorkRun } from "./run/run-file.ts";
import type { WorkSetting } from "./setting.ts";

export const shortLabel = ({ number, id }: Comment) => `#${number ?? oneLine(id, 40)}`;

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
    if (event.type !== "called") return;
    progress.hasCalled = true;
    const comment = batch.find(({ id, number }) => event.id && (id === event.id || number === numberIn(event.id)));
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
    if (now && awaitsAnswer(now)) {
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
