import { scopeOf } from "../../anchor/fingerprint.ts";
import { followRegion, locateRegion } from "../../anchor/follow-region.ts";
import { DOUBTFUL_BELOW, locateIn } from "../../anchor/locate.ts";
import { locateRange } from "../../anchor/locate-range.ts";
import { showsOtherData } from "../../anchor/other-item.ts";
import { isOtherRecord } from "../../anchor/other-record.ts";
import type { PageIndex } from "../../anchor/page-index.ts";
import { readFingerprint } from "../../anchor/read-fingerprint.ts";
import { viewportBox } from "../../anchor/tree.ts";
import type { Anchor } from "../../review/anchor.ts";
import { allowingForFix } from "../../suggestion/after-fix.ts";
import { commentsById } from "../state/comments.ts";
import { ownerOf, partId } from "./parts.ts";
import { found, type PinnedElement, pickStands, wordsAround } from "./places.ts";

/** Whether a picked element has been used again for another row or record, as frameworks do with their nodes. */
function isReused(page: PageIndex, { anchor, element }: PinnedElement): boolean {
  const fingerprint = readFingerprint(anchor.fingerprint);
  const entry = page.entries.get(element);
  if (!fingerprint || !entry) return false;
  if (scopeOf(entry) !== fingerprint.scope || isOtherRecord(page, fingerprint, entry)) return true;
  return !fingerprint.scope && showsOtherData(page, fingerprint, entry);
}

/** An element, or the part of it that the anchor selects. */
export function pinnedOn(anchor: Anchor, element: Element, confidence = 1): PinnedElement {
  const range = anchor.selection ? locateRange(anchor, element) : null;
  const doubtful = confidence < DOUBTFUL_BELOW || (anchor.selection && !range);
  const boxNow = () => (range && !range.collapsed ? viewportBox(element, range) : locateRegion(anchor, element));
  const follow = range || anchor.region ? () => ({ element, box: boxNow() }) : undefined;
  return { anchor, element, range, doubtful, follow };
}

/** What an anchor's pin is on now. It may keep to what it was on. */
export function findAgain(page: PageIndex, id: string, anchor: Anchor): PinnedElement | null {
  const old = found.get(id);
  if (old?.element.isConnected && old.retypedAmong === wordsAround(old.element)) return old;
  const suggestion = commentsById
    .peek()
    .get(ownerOf(id))
    ?.suggestions?.find((each, at) => partId(ownerOf(id), each, at) === id);
  const match = allowingForFix(page, anchor, suggestion, locateIn(page, anchor));
  if (match?.region) {
    const { element, confidence, region } = match;
    const doubtful = confidence < DOUBTFUL_BELOW;
    return { anchor, element, doubtful, covered: old?.covered, follow: () => followRegion(anchor, region) };
  }
  // A search cannot tell identical elements apart, so the picked one is kept while it is there and unchanged.
  const keepsPick = pickStands(old, anchor) && match?.confidence !== 1 && !isReused(page, old);
  const element = keepsPick ? old.element : match?.element;
  if (!element) return null;
  const known = element === old?.element ? { covered: old.covered, pickedText: old.pickedText } : {};
  return { ...known, ...pinnedOn(anchor, element, keepsPick ? 1 : match?.confidence) };
}
