// Twins are elements with the same tag and words. When one is taken away, a search is apt to find another in its place.
import { twinGroupOf } from "../anchor/add-facets.ts";
import type { Facet } from "../anchor/facets.ts";
import { type Fingerprint, pageBoxOf } from "../anchor/fingerprint.ts";
import { holdersOf, type PageEntry, type PageIndex } from "../anchor/page-index.ts";
import { readFingerprint } from "../anchor/read-fingerprint.ts";
import { rowOf, wordsIn } from "../anchor/row.ts";
import { mix } from "../anchor/tokens.ts";
import type { Anchor } from "../review/anchor.ts";
import { MAX_ELEMENTS } from "../review/suggestion/allowed.ts";

const SAME_HEIGHT_PX = 2;
/** Among more, a rank's hash would match by chance. */
const MAX_RANKED = 100;
/** What stays the same for an element when only a twin of it is taken away. */
const UNTOUCHED: Facet[] = ["classes", "inside", "heading"];

function twinsOf(page: PageIndex, { facets }: Fingerprint): PageEntry[] {
  const group = twinGroupOf(facets);
  return holdersOf(page, "tag", facets.tag[0] ?? 0).filter((entry) => twinGroupOf(entry.facets) === group);
}

/** Which of its twins an element was, and how many of them have gone since. Undefined if there are more now. */
function formerRank({ facets }: Fingerprint, twins: number): { rank: number; gone: number } | undefined {
  const group = twinGroupOf(facets);
  // Only a hash of the rank and the number is stored, so each pair is tried.
  for (let gone = 0; gone <= MAX_ELEMENTS && twins <= MAX_RANKED; gone++) {
    for (let rank = 0; rank < twins + gone; rank++) {
      if (mix(group, rank, twins + gone) === facets.twinRank[0]) return { rank, gone };
    }
  }
  return undefined;
}

function looksTheSame(page: PageIndex, then: Fingerprint, { element, facets }: PageEntry): boolean {
  const { height, viewportWidth } = pageBoxOf(page, element);
  const isOtherSize = viewportWidth === then.box.viewportWidth && Math.abs(height - then.box.height) > SAME_HEIGHT_PX;
  return !isOtherSize && UNTOUCHED.every((facet) => `${facets[facet]}` === `${then.facets[facet]}`);
}

/** A twin that may be the anchor's own element, if the page has one. */
export function possibleTwin(page: PageIndex, anchor: Anchor): Element | undefined {
  const then = readFingerprint(anchor.fingerprint);
  if (!then?.facets.text.length) return undefined;
  const twins = twinsOf(page, then);
  const [onlyInRow = []] = then.row;
  const isInItsRow = (twin: PageEntry) => wordsIn(rowOf(page, twin).runs).some((word) => onlyInRow.includes(word));
  if (onlyInRow.length > 0) return twins.find(isInItsRow)?.element;
  const former = formerRank(then, twins.length);
  if (former?.gone === 0) return twins[former.rank]?.element;
  const inReach = former ? twins.slice(Math.max(former.rank - former.gone, 0), former.rank + 1) : twins;
  return inReach.find((twin) => looksTheSame(page, then, twin))?.element;
}

/** Whether this is only a twin of the anchor's element, and that element has gone. */
export function isLeftOver(page: PageIndex, anchor: Anchor, element: Element): boolean {
  const then = readFingerprint(anchor.fingerprint);
  if (!then?.facets.text.length) return false;
  const twins = twinsOf(page, then);
  const areFewer = twins.some((twin) => twin.element === element) && !!formerRank(then, twins.length)?.gone;
  return areFewer && !possibleTwin(page, anchor);
}
