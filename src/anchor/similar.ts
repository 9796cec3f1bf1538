import type { Anchor } from "../review/anchor.ts";
import { isTranslated, measurer } from "./evidence.ts";
import { type Fingerprint, lookAlikes, scopeOf, signatureOf } from "./fingerprint.ts";
import { isOtherItem } from "./other-item.ts";
import type { Entry, Page } from "./page.ts";
import { fileOf, mark } from "./rungs.ts";
import { WEIGHTS } from "./weights.ts";

export const MAX_CANDIDATES = 20;
/** A wrong pin is worse than none, so the best candidate must be twice as likely as "gone" and all the others together. */
const GIVE_UP_BELOW = 2 / 3;
/** With its words all changed, a list may also have been sorted anew, and nothing would show it. */
const TRANSLATED_AT_MOST = 0.75;

/** What the tagger's marks add to a candidate's score, in the units of the weights (natural log of the odds). */
function sourceScore({ source, component }: Anchor, print: Fingerprint, page: Page, entry: Entry): number {
  if (!source || !entry.source) return 0;
  if (entry.source === source) {
    // Once a line is removed, its number names the next element, which the fingerprint knows as a look-alike.
    const [text] = signatureOf(entry.facets);
    const known = text !== signatureOf(print.facets)[0] && print.rivals.some((rival) => rival[0] === text);
    return print.instances === 1 && page.bySource.get(source)?.length === 1 && !known ? 3 : 0;
  }
  const sameFile = fileOf(entry.source) === fileOf(source);
  return sameFile || mark(entry.element, "name") === component ? 0 : -2;
}

/** The element most like the fingerprint, with the chance that it is the one. Nothing if it is gone, or two tie. */
export function mostSimilar(anchor: Anchor, print: Fingerprint, page: Page, named: Entry[]) {
  const translated = isTranslated(page, print);
  const measure = measurer(page, print, translated);
  const candidates = new Set([...named.slice(0, MAX_CANDIDATES), ...lookAlikes(page, print.facets, MAX_CANDIDATES)]);
  let best: Entry | undefined;
  let bestOdds = 0;
  // "It is gone" has odds of 1.
  let allOdds = 1;
  for (const entry of candidates) {
    // With keys, the app itself says which item this belongs to.
    const keyed = print.scope && entry.scope;
    if (keyed && scopeOf(entry) !== print.scope) continue;
    if (isOtherItem(page, print, entry, translated || !!keyed)) continue;
    const score = measure(entry).reduce((sum, value, at) => sum + (value * (WEIGHTS[at] ?? 0)) / 10, 0);
    const odds = Math.exp(score + sourceScore(anchor, print, page, entry) + (keyed ? 2 : 0));
    allOdds += odds;
    if (odds > bestOdds) [best, bestOdds] = [entry, odds];
  }
  const confidence = Math.min(bestOdds / allOdds, translated ? TRANSLATED_AT_MOST : 0.99);
  return best && confidence >= GIVE_UP_BELOW ? { element: best.element, confidence } : null;
}
