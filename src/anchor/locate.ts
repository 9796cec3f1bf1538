import type { Anchor } from "../review/anchor.ts";
import { locateByRungs } from "./by-rungs.ts";
import { FACETS } from "./facets.ts";
import { type Fingerprint, holdersOf, readFingerprint, scopeOf, signatureOf } from "./fingerprint.ts";
import { type Entry, type Page, pageOf } from "./page.ts";
import { mostSimilar } from "./similar.ts";

/** A match below this confidence should be shown as a guess. */
export const DOUBTFUL_BELOW = 0.8;

export interface Located {
  element: Element;
  /** From 0 to 1. It is 1 when a key names the element, or it is unchanged and like no other. */
  confidence: number;
}

/**
 * The one entry that is just what the fingerprint describes, in the same cell or card, when nothing else was.
 * Its neighbours beyond that may differ, as they do when a list is sorted.
 */
function unchanged(page: Page, print: Fingerprint): Entry | undefined {
  const identity = ([text, look, , , cell]: number[]) => `${[text, look, cell]}`;
  const own = identity(signatureOf(print.facets));
  if (print.rivals.some((rival) => identity(rival) === own)) return;
  const { around, text, item } = print.facets;
  const [entry, twin] = holdersOf(page, FACETS.indexOf("around"), around[0] ?? -1).filter(
    (entry) =>
      entry.facets.around[0] === around[0] &&
      entry.facets.text[0] === text[0] &&
      `${entry.facets.item}` === `${item}` &&
      scopeOf(entry) === print.scope &&
      identity(signatureOf(entry.facets)) === own,
  );
  return twin ? undefined : entry;
}

/**
 * Finds the element that an anchor describes. Gives `null` if it is gone, or cannot be told from another.
 *
 * @example
 * locateAnchor(comment.anchor, document)?.element.scrollIntoView();
 */
export function locateAnchor(anchor: Anchor, document: Document): Located | null {
  const page = pageOf(document);
  const print = readFingerprint(anchor.fingerprint);
  if (!print) return locateByRungs(anchor, page);

  const { tag, text } = print.facets;
  const keyed = (page.byKey.get(anchor.key ?? "") ?? []).filter(
    ({ facets }) => facets.tag[0] === tag[0] || facets.text[0] === text[0],
  );
  const sourced = page.bySource.get(anchor.source ?? "") ?? [];
  const exact = (keyed.length === 1 && print.keys === 1 ? keyed[0] : undefined) ?? unchanged(page, print);
  return exact ? { element: exact.element, confidence: 1 } : mostSimilar(anchor, print, page, [...keyed, ...sourced]);
}
