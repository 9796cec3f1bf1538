import * as z from "zod/mini";
import type { Review } from "../../review/comment.ts";
import { compare } from "../../review/merge.ts";
import { claimKey, presenceSchema } from "../../review/presence.ts";

/** Long enough for a batch, since renewing it would cost a write. */
export const CLAIM_LEASE_MS = 1_200_000;

const { id, agent, name } = presenceSchema.shape;
const entrySchema = z.object({ id, agent, name, keys: z.array(z.string()), untilMs: z.number() });

/**
 * What one process of an agent has claimed, as a ledger stores it. Of two copies, the one that lasts longer is the
 * later. One with no keys was given up, and stays so that another ledger's copy does not count again.
 */
export type ClaimEntry = z.infer<typeof entrySchema>;

/** Claims are no part of the review, so malformed ones do not damage their ledger. */
export function parseClaims(value: unknown): ClaimEntry[] {
  return Array.isArray(value) ? value.flatMap((entry) => entrySchema.safeParse(entry).data ?? []) : [];
}

/** A writer whose clock is far ahead would otherwise hold its comments until that time comes. */
export function isLeased({ untilMs }: ClaimEntry): boolean {
  const leftMs = untilMs - Date.now();
  return leftMs > 0 && leftMs < 2 * CLAIM_LEASE_MS;
}

/** The latest copy of each entry, the earliest claimant first. */
export function mergeClaims(ledgers: readonly { content: { claims?: ClaimEntry[] | undefined } }[]): ClaimEntry[] {
  const byAge = (a: ClaimEntry, b: ClaimEntry) => a.untilMs - b.untilMs || compare(a.id, b.id);
  const copies = ledgers.flatMap(({ content }) => content.claims?.filter(isLeased) ?? []).sort(byAge);
  return [...new Map(copies.map((entry) => [entry.id, entry])).values()].sort(byAge);
}

/** The keys under which a review's comments can be claimed now. */
export function openKeys({ comments }: Review): Set<string> {
  return new Set(comments.filter(({ status }) => status !== "resolved").map(claimKey));
}

/** Without the claims that have lapsed or ended. One on a comment that `review` lacks may be another pull request's. */
export function standingClaims(entries: readonly ClaimEntry[], review: Review): ClaimEntry[] {
  if (entries.length === 0) return [];
  const open = openKeys(review);
  const stands = (key: string) => open.has(key) || !review.comments.some(({ id }) => key.startsWith(`${id}#`));
  return entries.filter(isLeased).flatMap((entry) => {
    const keys = entry.keys.filter(stands);
    return keys.length === 0 && entry.keys.length > 0 ? [] : { ...entry, keys };
  });
}
