import type { Anchor } from "../review/anchor.ts";
import { buildIndex, type ElementContent, emptyIndex } from "./build-index.ts";
import type { Facet } from "./facets.ts";
import { type Fingerprint, scopeOf } from "./fingerprint.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { readFingerprint } from "./read-fingerprint.ts";
import { recordMarksOf, viewOf } from "./record.ts";
import { select } from "./select.ts";
import { areTwins, signatureOf } from "./signature.ts";
import type { Sliced } from "./slices.ts";
import { parentOf } from "./tree.ts";

/** About as many pins as a screen holds. */
const MAX_ANCHORS = 30;
/** Of a long list, this much is read: enough for an element's neighbours, and for the first texts of its view. */
const KEPT_AT_START = 24;
const KEPT_AT_END = 6;
const KEPT_EACH_SIDE = 6;
const COMPARED: Facet[] = ["tag", "text", "names", "traits", "classes", "inside", "before", "after", "near", "item"];

/** Finding the first match can stop there, where finding all has to read the whole page. */
function selectFirst(selector: string, document: Document): Element | null {
  try {
    return document.querySelector(selector);
  } catch {
    // One that steps into a shadow root or a frame is no CSS.
    return select(selector, document)[0] ?? null;
  }
}

function isAsItWas(page: PageIndex, fingerprint: Fingerprint, entry: PageEntry): boolean {
  const { facets, record, rivals, scope } = fingerprint;
  const own = signatureOf(facets);
  // A fingerprint with no marks of its record leaves that to the heading.
  const isSameRecord = record.titles.length
    ? JSON.stringify(record) === JSON.stringify(recordMarksOf(page, viewOf(page, entry)))
    : facets.heading[0] === entry.facets.heading[0];
  return (
    isSameRecord &&
    scopeOf(entry) === scope &&
    COMPARED.every((facet) => facets[facet].join() === entry.facets[facet].join()) &&
    !rivals.some((rival) => areTwins(rival, own))
  );
}

/**
 * Finds those elements near the viewport that are still at their selectors, with the same content, neighbours, row and
 * titles. It indexes only their surroundings, so on a large page it is done long before the whole index.
 */
export function* findInPlace(anchors: Anchor[], document: Document): Sliced<Map<Anchor, Element>> {
  const distance = ({ box }: Fingerprint) => Math.abs(box.y - (document.defaultView?.scrollY ?? 0));
  const nearest = anchors
    .flatMap((anchor) => {
      const fingerprint = readFingerprint(anchor.fingerprint);
      // Which row a dialog is about takes the whole list to tell.
      return fingerprint && !anchor.region && !fingerprint.row[1]?.length ? { anchor, fingerprint } : [];
    })
    .sort((a, b) => distance(a.fingerprint) - distance(b.fingerprint))
    .slice(0, MAX_ANCHORS);

  const selected = new Map<Anchor, Element>();
  const onPath = new Set<unknown>();
  for (const { anchor } of nearest) {
    const element = selectFirst(anchor.selector ?? "", document);
    if (element) selected.set(anchor, element);
    for (let at: Element | null = element; at; at = parentOf(at)) onPath.add(at);
    yield;
  }
  if (!selected.size) return selected;

  function prune(content: ElementContent): ElementContent {
    const wanted = content.flatMap((child, at) => (onPath.has(child) ? at : []));
    const isBesideWanted = (at: number) => wanted.some((other) => Math.abs(other - at) <= KEPT_EACH_SIDE);
    return content.filter(
      (_child, at) => at < KEPT_AT_START || at >= content.length - KEPT_AT_END || isBesideWanted(at),
    );
  }
  const page = emptyIndex(document);
  yield* buildIndex(page, () => {}, prune);
  for (const { anchor, fingerprint } of nearest) {
    const element = selected.get(anchor);
    const entry = element && page.entries.get(element);
    if (!entry || !isAsItWas(page, fingerprint, entry)) selected.delete(anchor);
  }
  return selected;
}
