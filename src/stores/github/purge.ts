import { conversation } from "../../github/comments.ts";
import type { Pull } from "../../github/pulls.ts";
import { isDenied, statusOf } from "../../github/refusal.ts";
import { messageOf } from "../../review/error.ts";
import { beyond, contains, mergeReviews } from "../../review/merge.ts";
import { drawLedger, isUntouched, replaceFence } from "./ledger.ts";
import { postLedgers, postNews, removeUnchanged, unknownFieldsOf } from "./news.ts";
import { pack } from "./pack.ts";
import { assertTrustedUser } from "./poster.ts";
import { addressOf, type Ledger, type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";
import { withoutRows } from "./rows.ts";
import { staleCopies, withoutStale } from "./stale.ts";

// GitHub shows every earlier version of an edited post, so a ledger with old words is replaced and then deleted.
// Content moves one way only: from a ledger to a newer one or to an archive, and from an archive to a newer archive.
// So no two writers can each delete a ledger because the other's holds its content.

/** Other writers can keep posting ledgers from what they read before the change. */
const MAX_ROUNDS = 6;

export interface Purged {
  /** Tells a comment's author where its old words still are, a sentence for each place. */
  remainsOf(commentId: string): string[];
  /** Why the purge stopped short. The next write takes it up again. */
  failure?: string | undefined;
}

export function staleLedgers({ ledgers, review }: LedgerReading): Ledger[] {
  return ledgers.filter(({ content }) => staleCopies(content, review).length > 0);
}

/** Whether all of a ledger is in others that count for whoever it counts for. */
function isReplaced(old: Ledger, { ledgers }: LedgerReading): boolean {
  const successors = ledgers.filter(({ id, content, standing, poster }) => {
    if (standing !== "trusted" && poster !== old.poster) return false;
    return old.content.archived ? content.archived && id > old.id : content.archived || id > old.id;
  });
  return contains(mergeReviews(successors.map(({ content }) => content)), old.content);
}

async function replaceArchives(site: LedgerSite, reading: LedgerReading, old: Ledger[]): Promise<void> {
  const cleaned = mergeReviews(old.map(({ content }) => withoutStale(content, reading.review)));
  // A purge that was cut short has posted some of it.
  const newestId = Math.max(...old.map(({ id }) => id));
  const newer = reading.ledgers.filter(
    ({ id, content, standing }) => id > newestId && content.archived && standing === "trusted",
  );
  const { archives, current } = pack(beyond(mergeReviews(newer.map(({ content }) => content)), cleaned), reading.pull);
  const unknown = unknownFieldsOf(old);
  const contents = [...archives, current].map((part) => ({ ...part, unknown, archived: true }));
  await postLedgers(site, reading, contents);
}

/** Posts a clean replacement for those of the ledgers that lack one. Gives whether it posted. */
async function replace(site: LedgerSite, reading: LedgerReading, stale: Ledger[]): Promise<boolean> {
  let lacking: Ledger[] = [];
  for (const ledger of stale) {
    if (!isReplaced(ledger, reading) && (await isUntouched(ledger.body))) lacking.push(ledger);
  }
  if (lacking.length > 0 && !reading.isPrivate) {
    const user = await assertTrustedUser(site, reading.conversation);
    // What such a person posts does not count for every reader, so it can stand in only for their own ledgers.
    if (user?.standing === "listed") lacking = lacking.filter(({ poster }) => poster === user.login);
  }
  const archives = lacking.filter(({ content }) => content.archived);
  if (archives.length > 0) await replaceArchives(site, reading, archives);
  else if (lacking.length > 0) await postNews(site, reading, { comments: [], approvals: [] });
  return lacking.length > 0;
}

async function redraw({ body, fence, content }: Ledger, reading: LedgerReading): Promise<string | undefined> {
  const cleaned = withoutStale(content, reading.review);
  if (await isUntouched(body)) return drawLedger(cleaned, reading);
  const gone = staleCopies(content, reading.review).map(({ old }) => old);
  const above = withoutRows(body.slice(0, fence.start), gone);
  const moved = { ...fence, start: above.length, end: above.length + fence.end - fence.start };
  return replaceFence(above + body.slice(fence.start), moved, cleaned, reading);
}

/** Deletes a ledger if it may, and else edits the words out. "again" means that the next reading will tell. */
async function erase(site: LedgerSite, reading: LedgerReading, ledger: Ledger): Promise<"again" | "edited" | "kept"> {
  const comments = conversation(site.repository, reading.pull.number);
  const isAllowed = (work: Promise<unknown>) =>
    work.then(
      () => true,
      (error) => (isDenied(error) || statusOf(error) === 422 ? false : Promise.reject(error)),
    );
  const mayGo = isReplaced(ledger, reading) && (await isUntouched(ledger.body));
  if (mayGo && (await isAllowed(removeUnchanged(comments, ledger)))) return "again";
  if ((await comments.get(ledger.id))?.body !== ledger.body) return "again";
  const body = await redraw(ledger, reading);
  return body !== undefined && (await isAllowed(comments.edit(ledger.id, body))) ? "edited" : "kept";
}

function describeRemains(reading: LedgerReading, edited: Ledger[], commentId: string): string[] {
  const at = (post: { id: number }) => addressOf(reading.pull, post);
  const hasOldWords = ({ content }: Ledger) =>
    staleCopies(content, reading.review).some(({ old }) => old.id === commentId);
  // A damaged ledger, an outsider's, or a reply that quotes one.
  const copies = reading.conversation.filter(
    ({ id, body }) => body?.includes(`"id":"${commentId}"`) && !reading.ledgers.some((ledger) => ledger.id === id),
  );
  const cure = "Somebody with write access can delete";
  return [
    ...edited.filter(hasOldWords).map((post) => `The old words are in the edit history of ${at(post)}. ${cure} that.`),
    ...staleLedgers(reading)
      .filter(hasOldWords)
      .map((post) => `The old words are still in ${at(post)}. Maple tries again at the review's next change.`),
    ...copies.map((post) => `A copy is in ${at(post)}, which Maple may not change. ${cure} that.`),
  ];
}

/** Takes the words that edits and deletions have left behind out of every ledger. It never throws. */
export async function purge(site: LedgerSite, pull: Pull): Promise<Purged> {
  const edited: Ledger[] = [];
  const settled = new Set<number>();
  let reading: LedgerReading | undefined;
  let failure: string | undefined;
  try {
    reading = await readLedgers(site, pull);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const stale = staleLedgers(reading).filter(({ id }) => !settled.has(id));
      if (stale.length === 0) break;
      for (const ledger of (await replace(site, reading, stale)) ? [] : stale) {
        const outcome = await erase(site, reading, ledger);
        if (outcome === "edited") edited.push(ledger);
        if (outcome !== "again") settled.add(ledger.id);
      }
      reading = await readLedgers(site, pull);
    }
  } catch (error) {
    failure = messageOf(error);
  }
  const unchecked = "Maple could not check that the old words are gone, and tries again at the review's next change.";
  return { failure, remainsOf: (id) => (reading ? describeRemains(reading, edited, id) : [unchecked]) };
}
