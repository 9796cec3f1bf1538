import type { Pull } from "../../github/pulls.ts";
import type { Comment, Reply, Review, StatusChange } from "../../review/comment.ts";
import { MapleError } from "../../review/error.ts";
import { MAX_FIX_JSON_CHARS } from "../../review/limits.ts";
import { compare, mergeReviews, withThread } from "../../review/merge.ts";
import { fenceJson } from "./fence.ts";
import { USUAL_TEXT_CHARS } from "./ledger.ts";
import { row } from "./table.ts";

/** Of GitHub's 65,536 characters. The rest is for the heading and for what the weights leave out. */
const LEDGER_CHARS = 60_000;
/** The most that one comment and one entry of its thread may take, in a ledger with no table. */
const RECORD_CHARS = 63_000;
/**
 * Kept free for each unresolved comment, so that its resolve can be patched in. Most records of a fix take half of their
 * limit or less. For twenty that take it all, there is the rest of the post and a shorter table.
 */
const RESOLVE_CHARS = 600 + MAX_FIX_JSON_CHARS / 2;

interface Piece extends Review {
  weight: number;
  /** False for a resolved comment, and for an approval of an earlier commit. Those go to an archive first. */
  isCurrent: boolean;
  changedAt: string;
}

const weigh = (pieces: readonly Piece[]) => pieces.reduce((sum, { weight }) => sum + weight, 0);

export function tooLargeForLedger(): MapleError {
  return new MapleError("too_large_for_github", {
    kind: "too_large",
    problem: "Once escaped, this is over GitHub's limit of 65,536 characters for one comment, so it was not saved.",
    fix: "Shorten the text, or take its control characters out.",
  });
}

export function assertFitsLedger({ replies = [], history = [], ...head }: Comment): void {
  const longest = [...replies, ...history].reduce((most, entry) => Math.max(most, fenceJson(entry).length), 0);
  if (fenceJson(head).length + longest > RECORD_CHARS) throw tooLargeForLedger();
}

/** One piece, unless its thread is too long for a ledger. Each then has the comment and some of the thread. */
function piecesOf(comment: Comment, pull: Pull): Piece[] {
  const { replies = [], history = [], ...head } = comment;
  const resolved = head.status === "resolved";
  const own = fenceJson(head).length + row(comment, pull, USUAL_TEXT_CHARS).length + (resolved ? 0 : RESOLVE_CHARS);
  const emptyPart = () => ({ weight: own, history: [] as StatusChange[], replies: [] as Reply[] });
  let part = emptyPart();
  const parts = [part];
  function partFor(entry: Reply | StatusChange) {
    const weight = fenceJson(entry).length + 1;
    if (part.weight > own && part.weight + weight > LEDGER_CHARS) {
      part = emptyPart();
      parts.push(part);
    }
    part.weight += weight;
    return part;
  }
  for (const change of history) partFor(change).history.push(change);
  for (const reply of replies) partFor(reply).replies.push(reply);
  return parts.map(({ weight, history, replies }) => ({
    weight,
    isCurrent: !resolved,
    changedAt: head.changedAt ?? head.createdAt ?? "",
    comments: [withThread(head, history, replies)],
    approvals: [],
  }));
}

/** Shares a review out between one current ledger and as many archives as it takes. Nothing is left out. */
export function pack(review: Review, pull: Pull): { archives: Review[]; current: Review } {
  const pieces = [
    ...review.comments.flatMap((comment) => piecesOf(comment, pull)),
    ...review.approvals.map((approval) => ({
      weight: fenceJson(approval).length + 1,
      isCurrent: approval.commit === pull.head.sha,
      changedAt: approval.at,
      comments: [],
      approvals: [approval],
    })),
  ].sort((a, b) => Number(a.isCurrent) - Number(b.isCurrent) || compare(a.changedAt, b.changedAt));
  let weight = weigh(pieces);
  if (weight <= LEDGER_CHARS) return { archives: [], current: review };

  // Down to half, or every later comment would post a tiny archive of its own.
  const archives: Piece[][] = [];
  let moved = 0;
  for (const piece of pieces.slice(0, -1)) {
    if (weight <= LEDGER_CHARS / 2 && piece.isCurrent) break;
    const last = archives.at(-1);
    if (last && weigh(last) + piece.weight <= LEDGER_CHARS) last.push(piece);
    else archives.push([piece]);
    weight -= piece.weight;
    moved++;
  }
  return { archives: archives.map(mergeReviews), current: mergeReviews(pieces.slice(moved)) };
}
