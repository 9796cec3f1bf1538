import { setTimeout as sleep } from "node:timers/promises";
import type { Comment } from "../../review/comment.ts";
import type { Snapshot } from "../../stores/store.ts";
import { withoutGuestsWords } from "../held-back.ts";
import type { Attendance } from "../presence/attendance.ts";
import { freeOf } from "../presence/claims.ts";
import { readings } from "../readings.ts";
import type { Receipts } from "../receipts.ts";
import type { ToolSession } from "../session.ts";
import { workAmong } from "../work.ts";
import { isRipe, watchingForWork } from "./ripe.ts";

/** Comments this close together start one turn. Later ones reach that turn through the Stop hook. */
const BURST_MS = 300;

interface Wanted {
  branch: string;
  receipts: Receipts;
  /** Whether the agent has yet to hear of a comment as it now stands. */
  isNew(comment: Comment): boolean;
}

/**
 * Waits until members have work for an agent that no other agent has, and claims it. So of several idle agents, only
 * one is woken. Gives nothing if the signal aborts first.
 */
export async function claimNextWork(
  session: ToolSession & { attendance: Attendance },
  { branch, receipts, isNew }: Wanted,
  signal: AbortSignal,
): Promise<Comment[]> {
  const { store, attendance } = session;

  async function freeWorkIn(snapshot: Snapshot): Promise<Comment[]> {
    const { open, unread } = await workAmong(snapshot.comments, receipts);
    return freeOf(session, branch, snapshot, [...open, ...unread].filter(isNew).filter(isRipe));
  }

  for await (const reading of readings(watchingForWork(store), branch, signal)) {
    if ("trouble" in reading || (await freeWorkIn(withoutGuestsWords(reading.snapshot))).length === 0) continue;
    await sleep(BURST_MS);
    const review = withoutGuestsWords(await store.read(branch));
    const burst = await freeWorkIn(review);
    const won = signal.aborted ? [] : await attendance.claim(branch, burst, { review });
    if (won.length > 0) return won;
  }
  return [];
}
