import type { Anchor } from "../review/anchor.ts";
import { isTranslated, measurer } from "./evidence.ts";
import { toVector } from "./features.ts";
import { type Fingerprint, scopeOf } from "./fingerprint.ts";
import { lookAlikes } from "./look-alikes.ts";
import { isOtherItem } from "./other-item.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { fileOf, mapleAttribute } from "./rungs.ts";
import { signatureOf } from "./signature.ts";
import { WEIGHTS } from "./weights.ts";

export const MAX_CANDIDATES = 20;
/** A wrong pin is worse than none, so the best candidate must be twice as likely as "gone" and all the others together. */
const GIVE_UP_BELOW = 2 / 3;
/** A translated list may also have been sorted anew, and with all its words changed nothing would show that. */
const MAX_TRANSLATED_CONFIDENCE = 0.75;
const MAX_CONFIDENCE = 0.99;

// A score is the natural log of a candidate's odds. The weights are written in tenths of that.
const WEIGHT_SCALE = 10;
const WEIGHT_VECTOR = toVector(WEIGHTS);
const SAME_SOURCE_SCORE = 3;
const OTHER_COMPONENT_SCORE = -2;
const SAME_KEY_SCORE = 2;

const weigh = (evidence: number[]) =>
  evidence.reduce((sum, value, at) => sum + (value * (WEIGHT_VECTOR[at] ?? 0)) / WEIGHT_SCALE, 0);

/** What the tagger's attributes add to a candidate's score. */
function sourceScore(
  { source, component }: Anchor,
  fingerprint: Fingerprint,
  page: PageIndex,
  entry: PageEntry,
): number {
  if (!source || !entry.source) return 0;
  if (entry.source === source) {
    // Once a line is removed, its number names the next element, which the fingerprint knows as a look-alike.
    const { text } = signatureOf(entry.facets);
    const isRival =
      text !== signatureOf(fingerprint.facets).text && fingerprint.rivals.some((rival) => rival.text === text);
    const isOnlyInstance = fingerprint.instances === 1 && page.bySource.get(source)?.length === 1;
    return isOnlyInstance && !isRival ? SAME_SOURCE_SCORE : 0;
  }
  const sameFile = fileOf(entry.source) === fileOf(source);
  return sameFile || mapleAttribute(entry.element, "name") === component ? 0 : OTHER_COMPONENT_SCORE;
}

/** The element most like the fingerprint, with the chance that it is the one. Nothing if it is gone, or two tie. */
export function mostSimilar(anchor: Anchor, fingerprint: Fingerprint, page: PageIndex, named: PageEntry[]) {
  const translated = isTranslated(page, fingerprint);
  const measure = measurer(page, fingerprint, translated);
  const candidates = new Set([
    ...named.slice(0, MAX_CANDIDATES),
    ...lookAlikes(page, fingerprint.facets, MAX_CANDIDATES),
  ]);
  let best: PageEntry | undefined;
  let bestOdds = 0;
  // "It is gone" has odds of 1.
  let allOdds = 1;
  for (const entry of candidates) {
    // With keys, the app itself says which item this belongs to.
    const keyed = Boolean(fingerprint.scope && entry.scope);
    if (keyed && scopeOf(entry) !== fingerprint.scope) continue;
    if (isOtherItem(page, fingerprint, entry, translated || keyed)) continue;
    const score = weigh(toVector(measure(entry))) + sourceScore(anchor, fingerprint, page, entry);
    const odds = Math.exp(keyed ? score + SAME_KEY_SCORE : score);
    allOdds += odds;
    if (odds > bestOdds) {
      best = entry;
      bestOdds = odds;
    }
  }
  const confidence = Math.min(bestOdds / allOdds, translated ? MAX_TRANSLATED_CONFIDENCE : MAX_CONFIDENCE);
  return best && confidence >= GIVE_UP_BELOW ? { element: best.element, confidence } : null;
}
