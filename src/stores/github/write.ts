import type { Pull } from "../../github/pulls.ts";
import { isUnanswered } from "../../github/refusal.ts";
import { applyChanges, type Change, type Naming } from "../../review/change.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { beyond, contains } from "../../review/merge.ts";
import { postNews } from "./news.ts";
import { assertFitsLedger } from "./pack.ts";
import { type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";
import { patchResolves } from "./resolves.ts";

export type BatchOutcome = { saved: Review } | { error: unknown };

const RETRY_DELAYS_MS = [300, 1500];
const SMALLEST_ID = 100_000_000_000;

/** Twelve digits from the seed alone, so that no two writers need agree and a retry adds nothing twice. */
const digits = (seed: string) => SMALLEST_ID + (Number.parseInt(seed, 16) % (9 * SMALLEST_ID));

function naming({ number, head }: Pull): Naming {
  return {
    branch: head.ref,
    commentId: (seed) => `gh_${number}_${digits(seed)}`,
    approvalId: (seed) => `gha_${number}_${digits(seed)}`,
  };
}

/** A request with no answer may have been carried out, so each further try starts by looking. */
async function persist(
  site: LedgerSite,
  first: LedgerReading,
  store: (reading: LedgerReading) => Promise<void>,
): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await store(attempt === 0 ? first : await readLedgers(site, first.pull));
    } catch (error) {
      const delayMs = RETRY_DELAYS_MS[attempt];
      if (!isUnanswered(error) || delayMs === undefined) throw error;
      await site.repository.client.clock.sleep(delayMs);
    }
  }
}

/** Folds several callers' changes into one write. A batch that is refused does not hold up the others. */
export async function writeBatches(
  site: LedgerSite,
  pull: Pull,
  batches: readonly (readonly Change[])[],
): Promise<BatchOutcome[]> {
  const first = await readLedgers(site, pull);
  let { review } = first;
  let onlyResolves = true;
  const mayPost = batches.flat().some(({ type }) => type !== "illustrate");
  const outcomes = batches.map((changes): BatchOutcome => {
    try {
      const { review: after, ...saved } = applyChanges(review, changes, naming(pull));
      saved.comments.forEach(assertFitsLedger);
      review = after;
      onlyResolves &&= changes.every(({ type }) => type === "resolve" || type === "illustrate");
      return { saved };
    } catch (error) {
      return { error };
    }
  });
  const changed = beyond(first.review, review);
  await persist(site, first, async (reading) => {
    if (onlyResolves) await patchResolves(site, reading, changed.comments, mayPost);
    else if (!contains(reading.review, changed)) await postNews(site, reading, changed);
  });
  return outcomes;
}

/** Those of a process's own resolves that another's patch, made at the same instant, has overwritten. */
export function lostResolves({ comments }: Review, own: ReadonlyMap<string, Comment>): Comment[] {
  return comments.flatMap(({ id, revision = 0, withdrawn }) => {
    const resolve = own.get(id);
    return resolve && !withdrawn && revision < (resolve.revision ?? 0) ? [resolve] : [];
  });
}
