import type { Anchor } from "../review/anchor.ts";
import { locateByRungs } from "./by-rungs.ts";
import { FACETS } from "./facets.ts";
import { type Fingerprint, holdersOf, readFingerprint, scopeOf, signatureOf } from "./fingerprint.ts";
import { type Entry, pageOf } from "./page.ts";
import { mostSimilar } from "./similar.ts";

/** A match below this confidence should be shown as a guess. */
export const DOUBTFUL_BELOW = 0.8;

export interface Located {
  element: Element;
  /** From 0 to 1. It is 1 when an exact rung names the element and the fingerprint agrees. */
  confidence: number;
}

/** The one entry that is just what the fingerprint describes, in just the same surroundings. */
function unchanged(entries: Entry[], print: Fingerprint): Entry | undefined {
  const signature = `${signatureOf(print.facets)}`;
  if (print.rivals.some((rival) => `${rival}` === signature)) return;
  const [entry, twin] = entries.filter(
    (entry) =>
      entry.facets.before[0] === print.facets.before[0] &&
      entry.facets.text[0] === print.facets.text[0] &&
      scopeOf(entry) === print.scope &&
      `${signatureOf(entry.facets)}` === signature,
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
  const exact =
    (keyed.length === 1 && print.keys === 1 ? keyed[0] : undefined) ??
    unchanged(sourced, print) ??
    unchanged(holdersOf(page, FACETS.indexOf("text"), text[0] ?? -1), print);
  return exact ? { element: exact.element, confidence: 1 } : mostSimilar(anchor, print, page, [...keyed, ...sourced]);
}
