import { type Conversation, conversation } from "../../github/comments.ts";
import type { Review } from "../../review/comment.ts";
import { beyond, contains, mergeReviews } from "../../review/merge.ts";
import type { LedgerContent } from "./fence.ts";
import { drawLedger, isUntouched } from "./ledger.ts";
import { pack, tooLargeForLedger } from "./pack.ts";
import { assertTrustedUser, untrustedPoster } from "./poster.ts";
import type { Ledger, LedgerReading, LedgerSite } from "./read.ts";

async function removeUnchanged(comments: Conversation, { id, body }: Ledger): Promise<void> {
  if ((await isUntouched(body)) && (await comments.get(id))?.body === body) await comments.remove(id);
}

/**
 * Stores records by posting a new ledger, and only then deletes those that it replaces. A post overwrites nothing,
 * so writers need no lock, and a crash at any point leaves at worst a ledger too many.
 */
export async function postNews(site: LedgerSite, reading: LedgerReading, news: Review): Promise<void> {
  const { pull, isPrivate, ledgers } = reading;
  const comments = conversation(site.repository, pull.number);
  if (!isPrivate) await assertTrustedUser(site, reading.conversation);

  const review = mergeReviews([reading.review, news]);
  const archives = ledgers.filter(({ content }) => content.archived);
  const replaced = ledgers.filter(({ content }) => !content.archived);
  const packed = pack(beyond(mergeReviews(archives.map(({ content }) => content)), review), pull);
  const unknown = Object.fromEntries(replaced.flatMap(({ content }) => Object.entries(content.unknown ?? {})));
  const contents: LedgerContent[] = [
    ...packed.archives.map((archive) => ({ ...archive, archived: true })),
    { ...packed.current, unknown, archived: false },
  ];
  const bodies = await Promise.all(contents.map((content) => drawLedger(content, { pull, review })));
  if (!bodies.every((body) => body !== undefined)) throw tooLargeForLedger();

  let poster: string | undefined;
  let countsForAll = true;
  for (const body of bodies) {
    const posted = await comments.post(body);
    poster = posted.user?.login;
    const standing = isPrivate ? "trusted" : await site.trust.ofPoster(posted);
    countsForAll = standing === "trusted";
    if (countsForAll || standing === "listed") continue;
    await comments.remove(posted.id).catch(() => {});
    throw untrustedPoster(site, poster ?? "this account");
  }

  // A reader with another MAPLE_TRUSTED_AUTHORS, such as the gate, must not be left without a ledger that it counted.
  const lasting = archives.filter(({ standing }) => standing === "trusted").map(({ content }) => content);
  const kept = mergeReviews([...lasting, ...contents]);
  for (const ledger of replaced) {
    const safe = countsForAll ? contains(kept, ledger.content) : ledger.poster === poster;
    // A ledger that stays is merged like any other, so failing to delete it harms nothing.
    if (safe) await removeUnchanged(comments, ledger).catch(() => {});
  }
}
