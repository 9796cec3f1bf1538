import type { Facet } from "./facets.ts";
import { type Fingerprint, MIN_LIST_ITEMS, shortTextOf } from "./fingerprint.ts";
import { type PageEntry, type PageIndex, sameKindAs } from "./page-index.ts";
import { areTwins, signatureOf } from "./signature.ts";

const NEIGHBOURS_EACH_SIDE = 2;

/** The share of the items next to an entry whose text the fingerprint does not know. */
export function strangersBeside(page: PageIndex, fingerprint: Fingerprint, entry: PageEntry): number {
  const items = sameKindAs(page, entry);
  const at = items.indexOf(entry);
  const neighbours = items
    .slice(Math.max(at - NEIGHBOURS_EACH_SIDE, 0), at + NEIGHBOURS_EACH_SIDE + 1)
    .filter((item) => item !== entry && item.facets.text.length);
  if (neighbours.length < 2) return 0;
  const known = [...fingerprint.texts, shortTextOf(fingerprint.facets)];
  return neighbours.filter(({ facets }) => !known.includes(shortTextOf(facets))).length / neighbours.length;
}

/** One "Remove" button is like the next, and only the rest of its cell or row says which item it belongs to. */
function isKnownTwin(fingerprint: Fingerprint, entry: PageEntry): boolean {
  const candidate = signatureOf(entry.facets);
  const own = signatureOf(fingerprint.facets);
  const twins = fingerprint.rivals.filter((rival) => areTwins(rival, candidate));
  if (candidate.cell !== own.cell) return twins.length > 0;
  return candidate.row !== own.row && twins.some((twin) => twin.row === candidate.row);
}

/** Whether the same list now has other words in and around this place, as after paging, sorting or a search. */
export function showsOtherData(page: PageIndex, fingerprint: Fingerprint, entry: PageEntry): boolean {
  const { facets, shared } = fingerprint;
  const common = (facet: Facet) => facets[facet].filter((token) => entry.facets[facet].includes(token)).length;
  const identifies = (facet: Facet) =>
    shared[facet] === 1 && common(facet) > 0 && common(facet) === facets[facet].length;
  const { around, item } = facets;
  const isLongRow = item.length > 3;
  const inList = shared.kind >= MIN_LIST_ITEMS || isLongRow;
  if (!inList || !common("kind") || around[0] === entry.facets.around[0]) return false;
  const isOtherRow = item.length > 2 && common("item") <= item.length / 2;
  if (identifies("text") || identifies("names")) {
    // Another row may have this value by chance. The same row keeps its first cell, even if its figures are live.
    return isOtherRow && isLongRow && item[0] !== entry.facets.item[0];
  }
  if (isOtherRow) return true;
  const keepsMostTextNear = common("near") > 3;
  if (keepsMostTextNear) return false;
  const lostBothNeighbours = common("before") === 0 && common("after") === 0;
  return lostBothNeighbours || strangersBeside(page, fingerprint, entry) === 1;
}

/** Whether an entry belongs to another item of a list. However alike it looks, it is then no candidate. */
export function isOtherItem(
  page: PageIndex,
  fingerprint: Fingerprint,
  entry: PageEntry,
  wordsMayDiffer: boolean,
): boolean {
  return isKnownTwin(fingerprint, entry) || (!wordsMayDiffer && showsOtherData(page, fingerprint, entry));
}
