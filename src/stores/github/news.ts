import { type Conversation, conversation } from "../../github/comments.ts";
import type { Review } from "../../review/comment.ts";
import { beyond, contains, mergeReviews } from "../../review/merge.ts";
import { mergeClaims } from "./claims.ts";
import type { LedgerContent } from "./fence.ts";
import { drawLedger, isUntouched } from "./ledger.ts";
import { pack, tooLargeForLedger } from "./pack.ts";
import { assertTrustedUser, untrustedPoster } from "./poster.ts";
import type { Ledger, LedgerReading, LedgerSite } from "./read.ts";

/** Deletes a ledger of ours. Gives false if somebody has deleted or changed it since it was read. */
export async function removeUnchanged(comments: Conversation, { id, body }: Ledger): Promise<boolean> {
  if ((await comments.get(id))?.body !== body) return false;
  await comments.remove(id);
  return true;
}

export function unknownFieldsOf(ledgers: readonly Ledger[]): Record<string, unknown> {
  return Object.fromEntries(ledgers.flatMap(({ content }) => Object.entries(content.unknown ?? {})));
}

/** Posts ledgers in order. Gives who posted them, and whether they count for every reader. */
export async function postLedgers(
  site: LedgerSite,
  { pull, review, isPrivate }: LedgerReading,
  contents: readonly LedgerContent[],
): Promise<{ poster: string | undefined; countsForAll: boolean }> {
  const comments = conversation(site.repository, pull.number);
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
  return { poster, countsForAll };
}

/**
 * Stores records by posting a new ledger, and only then deletes those that it replaces. A post overwrites nothing,
 * so writers need no lock, and a crash at any point leaves at worst a ledger too many. `wasAlone` is false where
 * another writer may have been at work, whose edit or deletion the new ledger lacks.
 */
export async function postNews(site: LedgerSite, reading: LedgerReading, news: Review): Promise<{ wasAlone: boolean }> {
  const { pull, isPrivate, ledgers } = reading;
  const comments = conversation(site.repository, pull.number);
  if (!isPrivate) await assertTrustedUser(site, reading.conversation);

  const review = mergeReviews([reading.review, news]);
  const archives = ledgers.filter(({ content }) => content.archived);
  const replaced = ledgers.filter(({ content }) => !content.archived);
  const packed = pack(beyond(mergeReviews(archives.map(({ content }) => content)), review), pull);
  const unknown = unknownFieldsOf(replaced);
  const contents: LedgerContent[] = [
    ...packed.archives.map((archive) => ({ ...archive, archived: true })),
    { ...packed.current, unknown, claims: mergeClaims(replaced), archived: false },
  ];
  const { poster, countsForAll } = await postLedgers(site, { ...reading, review }, contents);

  // A reader with another MAPLE_TRUSTED_AUTHORS, such as the gate, must not be left without a ledger that it counted.
  const lasting = archives.filter(({ standing }) => standing === "trusted").map(({ content }) => content);
  const kept = mergeReviews([...lasting, ...contents]);
  let wasAlone = true;
  for (const ledger of replaced) {
    const safe = countsForAll ? contains(kept, ledger.content) : ledger.poster === poster;
    if (!safe || !(await isUntouched(ledger.body))) continue;
    // A ledger that stays is merged like any other, so failing to delete it loses nothing.
    if (!(await removeUnchanged(comments, ledger).catch(() => false))) wasAlone = false;
  }
  return { wasAlone };
}
