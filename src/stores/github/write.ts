import type { Pull } from "../../github/pulls.ts";
import { isUnanswered } from "../../github/refusal.ts";
import { applyChanges, type Change, type Naming } from "../../review/change.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { beyond, contains } from "../../review/merge.ts";
import { withoutTyped } from "../../review/typed.ts";
import { type Saved, withRemains, withWarnings } from "../store.ts";
import { postNews } from "./news.ts";
import { assertFitsLedger } from "./pack.ts";
import { type Purged, purge, staleLedgers } from "./purge.ts";
import { type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";
import { patchResolves } from "./resolves.ts";

export type BatchOutcome = { saved: Saved } | { error: unknown };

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

/** The overlay has done this with all that it knows was typed. Other callers have not. */
function forPublic(change: Change): Change {
  if (change.type === "repin") return withoutTyped(change);
  return change.type === "post" ? { ...change, draft: withoutTyped(change.draft) } : change;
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

/** Whoever took words away is told where they remain. Any other write only finishes an earlier one's purge. */
function withPurge(saved: Saved, changes: readonly Change[], { remainsOf, failure }: Purged): Saved {
  const erases = changes.some(({ type }) => ["withdraw", "edit", "post", "repin"].includes(type));
  const changedBefore = saved.comments.filter(({ revision }) => erases && revision);
  const warnings = failure ? [`The change is saved, but old words are left on the pull request. ${failure}`] : [];
  return withRemains(
    withWarnings(saved, warnings),
    changedBefore.flatMap(({ id }) => remainsOf(id)),
  );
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
      const { review: after, ...saved } = applyChanges(
        review,
        first.isPrivate ? changes : changes.map(forPublic),
        naming(pull),
      );
      saved.comments.forEach(assertFitsLedger);
      review = after;
      onlyResolves &&= changes.every(({ type }) => type === "resolve" || type === "illustrate");
      return { saved };
    } catch (error) {
      return { error };
    }
  });
  const changed = beyond(first.review, review);
  let wasAlone = true;
  await persist(site, first, async (reading) => {
    if (reading !== first) wasAlone = false;
    if (onlyResolves) await patchResolves(site, reading, changed.comments, mayPost);
    else if (!contains(reading.review, changed) && !(await postNews(site, reading, changed)).wasAlone) wasAlone = false;
  });
  if (wasAlone && staleLedgers({ ...first, review }).length === 0) return outcomes;
  const purged = await purge(site, first);
  return outcomes.map((outcome, index) =>
    "saved" in outcome ? { saved: withPurge(outcome.saved, batches[index] ?? [], purged) } : outcome,
  );
}

/** Those of a process's own resolves that another's patch, made at the same instant, has overwritten. */
export function lostResolves({ comments }: Review, own: ReadonlyMap<string, Comment>): Comment[] {
  return comments.flatMap(({ id, revision = 0, withdrawn }) => {
    const resolve = own.get(id);
    return resolve && !withdrawn && revision < (resolve.revision ?? 0) ? [resolve] : [];
  });
}
