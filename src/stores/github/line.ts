import { lineOf, type Pull } from "../../github/pulls.ts";
import type { Review } from "../../review/comment.ts";
import { mergeReviews } from "../../review/merge.ts";
import type { Snapshot } from "../store.ts";
import { type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";

/** A review, from every pull request that has a part in it. */
export interface LineReading {
  pull: Pull;
  isPrivate: boolean;
  /** One for each pull request, with the open ones first. */
  readings: LedgerReading[];
  /** The branch's other pull requests, whose ledgers do not count. */
  finished: Pull[];
  review: Review;
}

export async function readLine(site: LedgerSite, pull: Pull): Promise<LineReading> {
  // Side by side, since there is seldom another pull request, and the Stop hook is waiting.
  const [own, { others, finished }] = await Promise.all([readLedgers(site, pull), lineOf(site.repository, pull)]);
  const readings = [own];
  for (const other of others) readings.push(await readLedgers(site, other));
  const review = others.length > 0 ? mergeReviews(readings.map((reading) => reading.review)) : own.review;
  return { pull, isPrivate: own.isPrivate, readings, finished, review };
}

export function snapshotOf({ pull, review, readings }: LineReading): Snapshot {
  const ignored = readings.reduce((sum, reading) => sum + reading.ignored, 0);
  const problems = readings.flatMap((reading) => reading.problems);
  const ledgers = ignored === 1 ? "1 ledger was" : `${ignored} ledgers were`;
  const hint = `${ledgers} ignored, from outside this public repository's team. MAPLE_TRUSTED_AUTHORS names more people whose comments count.`;
  const more = problems.length > 3 ? ` So were ${problems.length - 3} more.` : "";
  return {
    ...review,
    hints: ignored > 0 ? [hint] : [],
    ...(problems.length > 0 ? { unreadable: problems.slice(0, 3).join(" ") + more } : {}),
    pullRequest: { number: pull.number, url: pull.html_url, head: pull.head.sha, base: pull.base.ref },
  };
}
