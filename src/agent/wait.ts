import type { Comment } from "../review/comment.ts";
import type { Snapshot } from "../stores/store.ts";
import { type Answer, hintsOf } from "./answer.ts";
import { type Cursors, parseCursor } from "./cursors.ts";
import { deliver } from "./delivery.ts";
import { explainReview } from "./list.ts";
import { alsoSeen, alsoUnread, isNews, type SeenComments, stampOf } from "./news.ts";
import { alsoWatchingAgents, type Taken, takenFrom, takenHints } from "./presence/claims.ts";
import { readings } from "./readings.ts";
import type { Receipts } from "./receipts.ts";
import type { ToolSession } from "./session.ts";
import { branchOfCall } from "./session.ts";
import { roomBeside } from "./tokens.ts";

const MIN_TIMEOUT_MS = 1_000;
/** Clients give up on a call after 60 s. */
const MAX_TIMEOUT_MS = 55_000;

interface Request {
  branch?: string | undefined;
  cursor?: string | undefined;
  timeoutMs?: number | undefined;
}

interface Waited {
  status: "comments" | "timeout";
  cursor: string;
  comments: Comment[];
}

/** What counts as delivered where this process has no memory of it. Equal times are repeated, not skipped. */
async function assumeSeen(comments: Comment[], cursorMs: number | undefined, receipts: Receipts) {
  const isOld = (comment: Comment) =>
    cursorMs === undefined ? comment.status === "resolved" : stampOf(comment) < cursorMs;
  return alsoUnread(alsoSeen(new Map(), comments.filter(isOld)), await receipts.unreadAmong(comments));
}

/** Never past this machine's clock, or a restart would skip whatever is posted until then. */
function latestStamp(comments: readonly Comment[], fromMs = 0): number {
  const now = Date.now();
  const stamps = comments.map(stampOf).filter((stamp) => stamp <= now);
  return stamps.reduce((latest, stamp) => Math.max(latest, stamp), Math.min(fromMs, now));
}

export async function waitForComments(
  session: ToolSession,
  { cursors, receipts }: { cursors: Cursors; receipts: Receipts },
  { branch: named, cursor, timeoutMs = 30_000 }: Request,
  cancelled: AbortSignal,
): Promise<Answer<Waited>> {
  const branch = branchOfCall(session, named);
  const cursorMs = cursor ? parseCursor(cursor) : undefined;
  const over = new AbortController();
  const end = () => over.abort();
  const timer = setTimeout(end, Math.min(Math.max(timeoutMs, MIN_TIMEOUT_MS), MAX_TIMEOUT_MS));
  cancelled.addEventListener("abort", end);
  if (cancelled.aborted) end();

  let seen = cursorMs === undefined ? undefined : cursors.recall(branch, cursorMs);
  let last: Snapshot | undefined;
  let trouble: Error | undefined;
  let taken: Taken[] = [];
  const leftToOthers = () => taken.map(({ comment }) => comment);
  function issue(comments: Comment[], all: SeenComments, owed: Comment[] = []): string {
    const fromMs = owed.map(stampOf).reduce((a, b) => Math.min(a, b), latestStamp(comments, cursorMs));
    // A restarted server goes by the time alone, so the cursor must never pass a comment that is still owed.
    return new Date(cursors.issue(branch, fromMs, all, owed.length > 0 ? -1 : 1)).toISOString();
  }

  try {
    for await (const reading of readings(
      session.attendance ? alsoWatchingAgents(session.store) : session.store,
      branch,
      over.signal,
    )) {
      trouble = "trouble" in reading ? reading.trouble : undefined;
      if ("trouble" in reading) continue;
      last = reading.snapshot;
      const before = seen ?? (await assumeSeen(last.comments, cursorMs, receipts));
      const news = last.comments.filter((comment) => isNews(comment, before));
      const isOld = (comment: Comment) => !isNews(comment, before);
      seen = alsoSeen(before, last.comments.filter(isOld));
      // The cursor given still stands for the time before the news, in case this answer is lost.
      if (cursorMs !== undefined) cursors.remember(branch, cursorMs, news.length > 0 ? before : seen);
      // What another agent has claimed stays owed, for when that claim lapses.
      taken = await takenFrom(session, branch, last, news);
      const free = news.filter((comment) => !leftToOthers().includes(comment));
      if (free.length === 0) continue;
      const hints = [...takenHints(taken), ...hintsOf(last)];
      const delivery = deliver(free, seen, roomBeside({ hints }));
      return {
        json: {
          status: "comments",
          cursor: issue(last.comments, delivery.seen, [...delivery.owed, ...leftToOthers()]),
          comments: delivery.comments,
        },
        hints: [...hints, ...delivery.hints],
      };
    }
  } finally {
    clearTimeout(timer);
    cancelled.removeEventListener("abort", end);
  }

  if (trouble && !last) throw trouble;
  const next = cursor || (last && seen ? issue(last.comments, seen, leftToOthers()) : new Date(0).toISOString());
  const timedOut = (hints: string[]): Answer<Waited> => ({
    json: { status: "timeout", cursor: next, comments: [] },
    hints,
  });
  if (trouble) return timedOut([trouble.message]);
  if (!last) return timedOut(["The store did not answer in that time. Wait again, with a longer timeoutMs."]);
  return timedOut([
    ...takenHints(taken),
    ...(cursor ? hintsOf(last) : await explainReview(session.store, branch, last)),
  ]);
}
