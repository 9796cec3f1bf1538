import type { Pull } from "../../github/pulls.ts";
import { applyChanges, type Change, type Naming } from "../../review/change.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { beyond } from "../../review/merge.ts";
import { withoutTyped } from "../../review/typed.ts";
import { type Saved, withRemains, withWarnings } from "../store.ts";
import { readLine } from "./line.ts";
import { assertFitsLedger } from "./pack.ts";
import type { Purged } from "./purge.ts";
import type { LedgerSite } from "./read.ts";
import { spreadNews, spreadPurge, spreadResolves } from "./spread.ts";

export type BatchOutcome = { saved: Saved } | { error: unknown };

const SMALLEST_ID = 100_000_000_000;

/** Twelve digits from the seed alone, so that no two writers need agree and a retry adds nothing twice. */
const digits = (seed: string) => SMALLEST_ID + (Number.parseInt(seed, 16) % (9 * SMALLEST_ID));

function naming({ number, head }: Pull, { comments }: Review): Naming {
  // A draft that is sent again may have first reached another of the review's pull requests.
  const earlierId = (seed: string) => comments.find(({ id }) => id.endsWith(`_${digits(seed)}`))?.id;
  return {
    branch: head.ref,
    commentId: (seed) => earlierId(seed) ?? `gh_${number}_${digits(seed)}`,
    approvalId: (seed) => `gha_${number}_${digits(seed)}`,
  };
}

/** The overlay has done this with all that it knows was typed. Other callers have not. */
function forPublic(change: Change): Change {
  if (change.type === "repin") return withoutTyped(change);
  return change.type === "post" ? { ...change, draft: withoutTyped(change.draft) } : change;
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
  const first = await readLine(site, pull);
  let { review } = first;
  let onlyResolves = true;
  const mayPost = batches.flat().some(({ type }) => type !== "illustrate");
  const outcomes = batches.map((changes): BatchOutcome => {
    try {
      const { review: after, ...saved } = applyChanges(
        review,
        first.isPrivate ? changes : changes.map(forPublic),
        naming(pull, review),
      );
      saved.comments.forEach(assertFitsLedger);
      review = after;
      onlyResolves &&= changes.every(({ type }) => type === "resolve" || type === "illustrate");
      return { saved };
    } catch (error) {
      return { error };
    }
  });
  const wasAlone = onlyResolves
    ? await spreadResolves(site, first, beyond(first.review, review).comments, mayPost)
    : await spreadNews(site, first, review);
  const purged = await spreadPurge(site, first, review, wasAlone);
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
