import { FACETS, type Facet } from "./facets.ts";
import { briefly, type Fingerprint, holdersOf, signatureOf } from "./fingerprint.ts";
import type { Entry, Page } from "./page.ts";

const sharedBy = (print: Fingerprint, facet: Facet) => print.shared[FACETS.indexOf(facet)] ?? 0;

/** The share of the items next to an entry whose text the fingerprint does not know. */
export function strangersBeside(page: Page, print: Fingerprint, entry: Entry): number {
  const mates = holdersOf(page, FACETS.indexOf("kind"), entry.facets.kind[0] ?? 0);
  const at = mates.indexOf(entry);
  const next = mates.slice(Math.max(at - 2, 0), at + 3).filter((mate) => mate !== entry && mate.facets.text.length);
  const known = [...print.texts, briefly(print.facets.text)];
  return next.length < 2 ? 0 : next.filter(({ facets }) => !known.includes(briefly(facets.text))).length / next.length;
}

/** One "Remove" button is like the next, and only the rest of its cell or row says whose it is. */
function isKnownTwin(print: Fingerprint, entry: Entry): boolean {
  const [text, look, , , cell, row] = signatureOf(entry.facets);
  const [, , , , ownCell, ownRow] = signatureOf(print.facets);
  const twins = print.rivals.filter((rival) => rival[0] === text && rival[1] === look && rival[4] === cell);
  return cell === ownCell ? row !== ownRow && twins.some((twin) => twin[5] === row) : twins.length > 0;
}

/** The same place in the same list, with other words in and around it: another page, sorting or search. */
function showsOtherData(page: Page, print: Fingerprint, entry: Entry): boolean {
  const common = (facet: Facet) => print.facets[facet].filter((token) => entry.facets[facet].includes(token)).length;
  const identifies = (facet: Facet) =>
    sharedBy(print, facet) === 1 && common(facet) > 0 && common(facet) === print.facets[facet].length;
  const { around, item } = print.facets;
  const inList = sharedBy(print, "kind") > 2 || item.length > 3;
  if (!inList || !common("kind") || around[0] === entry.facets.around[0]) return false;
  const isOtherRow = item.length > 2 && common("item") <= item.length / 2;
  // A row with live figures keeps its first cell. Another row may have one value in common with it by chance.
  if (identifies("text") || identifies("names"))
    return isOtherRow && item.length > 3 && item[0] !== entry.facets.item[0];
  if (isOtherRow) return true;
  if (common("near") > 3) return false;
  return !(common("before") + common("after")) || strangersBeside(page, print, entry) === 1;
}

/** Whether an entry belongs to another item of a list. However alike it looks, it is then no candidate. */
export function isOtherItem(page: Page, print: Fingerprint, entry: Entry, wordsMayDiffer: boolean): boolean {
  return isKnownTwin(print, entry) || (!wordsMayDiffer && showsOtherData(page, print, entry));
}
