import { conversation } from "../../github/comments.ts";
import { isDenied, statusOf } from "../../github/refusal.ts";
import type { Comment, Review } from "../../review/comment.ts";
import { mergeReviews, precedence } from "../../review/merge.ts";
import { drawLedger, heading, isUntouched, type LedgerSetting, replaceFence } from "./ledger.ts";
import { postNews } from "./news.ts";
import { type Ledger, type LedgerReading, type LedgerSite, readLedgers } from "./read.ts";
import { staleCopies } from "./stale.ts";

/** Of patching and reading back. Other writers can keep posting ledgers that lack the resolve. */
const MAX_ROUNDS = 5;

const asReview = (comments: Comment[]) => ({ comments, approvals: [] });

function lacking({ content }: Ledger, resolves: readonly Comment[], review: Review): Comment[] {
  // A copy with old words is left for the purge. Patched, it would look clean and keep them in its edit history.
  const stale = new Set(staleCopies(content, review).map(({ old }) => old));
  return resolves.filter((resolve) =>
    content.comments.some((own) => own.id === resolve.id && !stale.has(own) && precedence(resolve, own) > 0),
  );
}

/** The ledger's own content and the resolves, never another ledger's: a patch that absorbed one could undo news. */
async function withResolves(ledger: Ledger, resolves: Comment[], setting: LedgerSetting): Promise<string | undefined> {
  const content = { ...ledger.content, ...mergeReviews([ledger.content, asReview(resolves)]) };
  if (await isUntouched(ledger.body)) return drawLedger(content, setting);
  return replaceFence(ledger.body, ledger.fence, content, setting);
}

/** Stores resolved comments by editing ledgers in place, which sends nobody mail. Posts where that cannot be done. */
export async function patchResolves(
  site: LedgerSite,
  first: LedgerReading,
  resolved: readonly Comment[],
  /** False for a late picture, which is not worth a mail. */
  mayPost = true,
): Promise<void> {
  const { pull } = first;
  const comments = conversation(site.repository, pull.number);
  let reading = first;

  async function patch(ledger: Ledger, body: string | undefined): Promise<"done" | "refused"> {
    if (body === undefined) return "refused";
    try {
      await comments.edit(ledger.id, body);
    } catch (error) {
      // News has replaced it, and the next reading finds what did.
      if (statusOf(error) === 404 && !(await comments.get(ledger.id))) return "done";
      if (isDenied(error) || statusOf(error) === 422) return "refused";
      throw error;
    }
    return "done";
  }

  for (let round = 0; ; round++) {
    // A reopening may have overtaken a resolve meanwhile, and then it stands.
    const overtaken = (resolve: Comment) =>
      reading.review.comments.some((now) => now.id === resolve.id && precedence(now, resolve) > 0);
    const resolves = resolved.filter((resolve) => !overtaken(resolve)).map(({ replies, ...head }) => head);
    const behind = reading.ledgers.filter((ledger) => lacking(ledger, resolves, reading.review).length > 0);
    if (behind.length === 0) break;

    const setting = { pull, review: mergeReviews([reading.review, asReview(resolves)]) };
    let mustPost = round === MAX_ROUNDS;
    let patched = false;
    for (const ledger of mustPost ? [] : behind) {
      const body = await withResolves(ledger, lacking(ledger, resolves, reading.review), setting);
      if ((await patch(ledger, body)) === "refused") mustPost = true;
      else patched = true;
    }
    if (patched) reading = await readLedgers(site, pull);
    if (mustPost) {
      if (mayPost) await postNews(site, reading, asReview(resolves));
      return;
    }
  }

  // The newest ledger heads the review, even when the resolved comment is in an archive.
  const newest = reading.ledgers.findLast(({ content }) => !content.archived);
  if (newest && !newest.body.startsWith(heading(reading.review)) && (await isUntouched(newest.body))) {
    await patch(newest, await drawLedger(newest.content, reading)).catch(() => {});
  }
}
