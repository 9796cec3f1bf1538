import { freeOf } from "../agent/presence/claims.ts";
import { readings } from "../agent/readings.ts";
import { createReceipts } from "../agent/receipts.ts";
import { isRipe, watchingForWork } from "../agent/wake/ripe.ts";
import { turnKey, workAmong } from "../agent/work.ts";
import type { Comment } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import { awaitsAnswer } from "../review/filters.ts";
import type { Snapshot } from "../stores/store.ts";
import { pause } from "./place.ts";
import type { WorkSetting } from "./setting.ts";

/** Comments that come closer together than this are one burst. */
const QUIET_MS = 700;
/** A steady stream must not put the work off for ever. */
const MAX_BURST_MS = 5_000;
/** How long `--once` waits for a store to come back. */
const OUTAGE_PATIENCE_MS = 30_000;

/** Those of a review's comments that need an agent, whoever has claimed them. */
export async function wantedAmong({ checkout }: WorkSetting, comments: readonly Comment[]): Promise<Comment[]> {
  const { open, unread } = await workAmong(comments, createReceipts(checkout.root));
  return [...open, ...unread.filter((comment) => !awaitsAnswer(comment))];
}

/** A review now and after each change. An outage is reported once and waited out, though not for long with `--once`. */
async function* snapshots({ project, options, report }: WorkSetting, review: string, signal: AbortSignal) {
  let outSinceMs: number | undefined;
  for await (const reading of readings(watchingForWork(project.store), review, signal)) {
    if ("snapshot" in reading) {
      if (outSinceMs) report("The store answers again.");
      outSinceMs = undefined;
      yield reading.snapshot;
      continue;
    }
    if (!outSinceMs) report(`${reading.trouble.message} Maple keeps trying.`, "bad");
    outSinceMs ??= Date.now();
    if (options.once && Date.now() - outSinceMs > OUTAGE_PATIENCE_MS) throw reading.trouble;
  }
}

/** The review as it is now. Undefined if `maple work` is stopped before the store answers. */
export async function currentReview(setting: WorkSetting, review: string): Promise<Snapshot | undefined> {
  const quickly = await setting.project.store.read(review).catch(() => undefined);
  if (quickly) return quickly;
  for await (const snapshot of snapshots(setting, review, setting.stop)) return snapshot;
  return undefined;
}

async function freeAmong(setting: WorkSetting, review: string, snapshot: Snapshot): Promise<Comment[]> {
  const wanted = await wantedAmong(setting, snapshot.comments);
  return freeOf(setting, review, snapshot, setting.options.once ? wanted : wanted.filter(isRipe));
}

async function afterBurst(setting: WorkSetting, review: string, first: Comment[], signal: AbortSignal) {
  const describe = (comments: Comment[]) => comments.map(turnKey).join();
  const deadline = Date.now() + MAX_BURST_MS;
  for (let before = first; ; ) {
    await pause(QUIET_MS, signal);
    const snapshot = await setting.project.store.read(review).catch(() => undefined);
    const now = snapshot ? await freeAmong(setting, review, snapshot) : before;
    if (describe(now) === describe(before) || Date.now() > deadline || signal.aborted) return now;
    before = now;
  }
}

interface Listeners {
  /** Gets what the store has to say about the review. */
  notice(hints: string[]): void;
  onIdle(): void;
}

/**
 * Waits until there are comments that no other agent has, and gives them. With `--once` it does not wait. It gives none
 * if the signal aborts.
 */
export async function nextBatch(
  setting: WorkSetting,
  review: string,
  signal: AbortSignal,
  { notice, onIdle }: Listeners,
) {
  for await (const snapshot of snapshots(setting, review, signal)) {
    const { hints, unreadable } = snapshot;
    notice(unreadable ? [...hints, unreadable] : hints);
    const free = await freeAmong(setting, review, snapshot);
    if (setting.options.once && unreadable && free.length === 0) {
      throw new MapleError("review_unreadable", {
        problem: "A part of the review could not be read.",
        fix: unreadable,
      });
    }
    if (setting.options.once) return free;
    const batch = free.length > 0 ? await afterBurst(setting, review, free, signal) : [];
    if (batch.length > 0 && !signal.aborted) return batch;
    onIdle();
  }
  return [];
}
