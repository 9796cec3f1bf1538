import type { Pull } from "../../github/pulls.ts";
import { isUnanswered } from "../../github/refusal.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { beyond, contains, mergeReviews } from "../../review/merge.ts";
import { type LineReading, readLine } from "./line.ts";
import { postNews } from "./news.ts";
import { type Purged, purge, staleLedgers } from "./purge.ts";
import { type LedgerReading, type LedgerSite, readLedgers, withWordsOf } from "./read.ts";
import { patchResolves } from "./resolves.ts";

// Takes a change to each pull request of a review. The ledger's rules hold on each of them alone: none loses a ledger
// because another has its content, since that other may be merged next.

const RETRY_DELAYS_MS = [300, 1500];
/** GitHub's clock and a comment's may disagree. */
const CLOCK_SLACK_MS = 3_600_000;

const isOpen = ({ pull }: LedgerReading) => pull.state === "open";

/**
 * A request with no answer may have been carried out, so each further try starts by looking. `store` and the result say
 * whether no other writer can have been at work.
 */
async function persist(
  site: LedgerSite,
  first: LedgerReading,
  store: (reading: LedgerReading) => Promise<boolean>,
): Promise<boolean> {
  for (let attempt = 0; ; attempt++) {
    try {
      return (await store(attempt === 0 ? first : await readLedgers(site, first.pull))) && attempt === 0;
    } catch (error) {
      const delayMs = RETRY_DELAYS_MS[attempt];
      if (!isUnanswered(error) || delayMs === undefined) throw error;
      await site.repository.client.clock.sleep(delayMs);
    }
  }
}

/** Posts to each open pull request what it lacks of the review. Gives whether no other writer can have been at work. */
export async function spreadNews(site: LedgerSite, line: LineReading, review: Review): Promise<boolean> {
  // A change on one pull request leaves no trace on another.
  let wasAlone = line.readings.length === 1;
  for (const first of line.readings.filter(isOpen)) {
    const news = beyond(first.review, review);
    const post = async (reading: LedgerReading) =>
      contains(reading.review, news) || (await postNews(site, reading, news)).wasAlone;
    if (!(await persist(site, first, post))) wasAlone = false;
  }
  return wasAlone;
}

/** Edits resolves into the ledgers that have their comments. Gives what `spreadNews` gives. */
export async function spreadResolves(
  site: LedgerSite,
  line: LineReading,
  resolved: Comment[],
  mayPost = true,
): Promise<boolean> {
  const knowing = { ...site, wholeReview: line.review };
  let wasAlone = true;
  for (const first of line.readings) {
    const patch = (reading: LedgerReading) =>
      patchResolves(knowing, reading, resolved, mayPost && isOpen(first)).then(() => true);
    if (!(await persist(knowing, withWordsOf(line.review, first), patch))) wasAlone = false;
  }
  if (!mayPost || line.readings.every(isOpen)) return wasAlone;
  // A closed pull request may have refused the edit, and nobody looks for news there.
  const now = await readLine(site, line.pull);
  const resolves = { comments: resolved, approvals: [] };
  return contains(now.review, resolves) ? wasAlone : spreadNews(site, now, mergeReviews([now.review, resolves]));
}

/** Those that left the review, as by a merge, after it had begun. They keep their copy of it. */
function withCopies({ finished, review }: LineReading): Pull[] {
  const beganMs = Date.parse(review.comments[0]?.createdAt ?? "") - CLOCK_SLACK_MS;
  return finished.filter(({ closed_at }) => Date.parse(closed_at ?? "") >= beganMs);
}

/** Takes the words that `review` no longer has off every pull request that may hold them. It never throws. */
export async function spreadPurge(
  site: LedgerSite,
  line: LineReading,
  review: Review,
  wasAlone: boolean,
): Promise<Purged> {
  const suspect = (reading: LedgerReading) =>
    (!wasAlone && isOpen(reading)) || staleLedgers({ ...reading, review }).length > 0;
  const purges: Purged[] = [];
  for (const pull of [...line.readings.filter(suspect).map((reading) => reading.pull), ...withCopies(line)]) {
    purges.push(await purge({ ...site, wholeReview: review }, pull));
  }
  return {
    failure: purges.find(({ failure }) => failure)?.failure,
    remainsOf: (id) => purges.flatMap(({ remainsOf }) => remainsOf(id)),
  };
}
