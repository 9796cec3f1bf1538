import type { Anchor } from "../review/anchor.ts";
import { locateByRungs } from "./by-rungs.ts";
import { drawnInPlace } from "./drawn.ts";
import { type Fingerprint, scopeOf } from "./fingerprint.ts";
import { branchesOf, type RegionMembers } from "./follow-region.ts";
import { findMember } from "./members.ts";
import { isOtherRecord } from "./other-record.ts";
import { pageOf } from "./page.ts";
import { holdersOf, type PageEntry, type PageIndex } from "./page-index.ts";
import { readFingerprint } from "./read-fingerprint.ts";
import { rowOf, wordsIn } from "./row.ts";
import { select } from "./select.ts";
import { areTwins, signatureOf } from "./signature.ts";
import { mostSimilar } from "./similar.ts";

/** A match below this confidence should be shown as a guess. */
export const DOUBTFUL_BELOW = 0.8;

const MEMBERS_CONFIDENCE = 0.9;
const ROW_CONFIDENCE = 0.9;
const ROW_POSITION = /\b(tr|li|article):nth-of-type\(\d+\)/g;
const BODY = /^body([.[]\S*)?$/;
const FEW_MEMBERS_CONFIDENCE = 0.7;

export interface LocatedElement {
  element: Element;
  /** From 0 to 1. It is 1 when a key names the element, or it is unchanged and like no other. */
  confidence: number;
  /** What is left of a region's members. The element is the one around them. */
  region?: RegionMembers;
}

/**
 * The entry that matches the fingerprint exactly, in the same cell or card, if the element had no twin then and has
 * none now. Its neighbours beyond the cell may differ, as they do when a list is sorted.
 */
function unchanged(page: PageIndex, fingerprint: Fingerprint): PageEntry | undefined {
  const own = signatureOf(fingerprint.facets);
  const { around, text, item } = fingerprint.facets;
  const [cell] = around;
  if (cell === undefined || fingerprint.rivals.some((rival) => areTwins(rival, own))) return undefined;
  const matches = holdersOf(page, "around", cell).filter(
    (entry) =>
      entry.facets.around[0] === cell &&
      entry.facets.text[0] === text[0] &&
      entry.facets.item.join() === item.join() &&
      scopeOf(entry) === fingerprint.scope &&
      areTwins(signatureOf(entry.facets), own),
  );
  return matches.length === 1 ? matches[0] : undefined;
}

/**
 * Finds the element that an anchor describes. Gives `null` if it is gone, or cannot be told from another.
 *
 * @example
 * locateAnchor(comment.anchor, document)?.element.scrollIntoView();
 */
export function locateAnchor(anchor: Anchor, document: Document): LocatedElement | null {
  return locateIn(pageOf(document), anchor);
}

export function locateIn(page: PageIndex, anchor: Anchor): LocatedElement | null {
  // A page has one body, whatever is in it.
  if (BODY.test(anchor.selector ?? "") && !anchor.region && !anchor.selection)
    return { element: page.document.body, confidence: 1 };
  const fingerprint = readFingerprint(anchor.fingerprint);
  const own = fingerprint ? locateByFingerprint(page, anchor, fingerprint) : locateWithout(page, anchor);
  const match = anchor.region && anchor.members?.length ? locateMembers(page, anchor, fingerprint, own) : own;
  const entry = match && page.entries.get(match.element);
  return entry && fingerprint && isOtherRecord(page, fingerprint, entry) ? null : match;
}

/** Finds an anchor that has no fingerprint. One that lost it to a blur never goes by its row's position. */
function locateWithout(page: PageIndex, anchor: Anchor): LocatedElement | null {
  const { rowWords, key, quote, selector = "" } = anchor;
  const match = locateByRungs(anchor, page);
  if (!rowWords || key) return match;
  if (!rowWords.length) return quote ? match : null;
  const isInRow = (element: Element) => {
    const entry = page.entries.get(element);
    const words = entry ? wordsIn(rowOf(page, entry).runs) : [];
    return rowWords.every((word) => words.includes(word));
  };
  const [element, rival] = select(selector.replace(ROW_POSITION, "$1"), page.document).filter(isInRow);
  if (element && !rival) return { element, confidence: ROW_CONFIDENCE };
  return match && isInRow(match.element) ? match : null;
}

/** A region is where its members are. Its holder says little, since a list stays when its rows go. */
function locateMembers(
  page: PageIndex,
  { members: described = [] }: Anchor,
  fingerprint: Fingerprint | undefined,
  holder: LocatedElement | null,
): LocatedElement | null {
  const entries = described.flatMap(({ anchor }, at) => findMember(page, anchor, fingerprint?.rows[at]) ?? []);
  const members = [...new Set(entries.map(({ element }) => element))];
  const element = holder?.element ?? branchesOf(members).around;
  if (!members.length || !element) return null;
  const isMostlyThere = members.length * 2 >= described.length;
  return {
    element,
    confidence: isMostlyThere ? Math.max(holder?.confidence ?? 0, MEMBERS_CONFIDENCE) : FEW_MEMBERS_CONFIDENCE,
    region: { members, holder: holder?.element, holderBox: fingerprint?.box },
  };
}

function locateByFingerprint(page: PageIndex, anchor: Anchor, fingerprint: Fingerprint): LocatedElement | null {
  const { tag, text } = fingerprint.facets;
  const keyed = (page.byKey.get(anchor.key ?? "") ?? []).filter(
    ({ facets }) => facets.tag[0] === tag[0] || facets.text[0] === text[0],
  );
  const sourced = page.bySource.get(anchor.source ?? "") ?? [];
  const onlyWithKey = keyed.length === 1 && fingerprint.keys === 1 ? keyed[0] : undefined;
  const exact = onlyWithKey ?? unchanged(page, fingerprint);
  if (exact) return { element: exact.element, confidence: 1 };
  return drawnInPlace(page, fingerprint) ?? mostSimilar(anchor, fingerprint, page, [...keyed, ...sourced]);
}
