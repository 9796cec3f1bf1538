import { scopeOf } from "../../anchor/fingerprint.ts";
import { followRegion } from "../../anchor/follow-region.ts";
import { DOUBTFUL_BELOW, locateIn } from "../../anchor/locate.ts";
import { showsOtherData } from "../../anchor/other-item.ts";
import { isOtherRecord } from "../../anchor/other-record.ts";
import type { PageIndex } from "../../anchor/page-index.ts";
import { readFingerprint } from "../../anchor/read-fingerprint.ts";
import type { Anchor } from "../../review/anchor.ts";
import { type PinnedElement, pickStands, rangeIn } from "./places.ts";

/** Whether a picked element has been used again for another row or record, as frameworks do with their nodes. */
function isReused(page: PageIndex, { anchor, element }: PinnedElement): boolean {
  const fingerprint = readFingerprint(anchor.fingerprint);
  const entry = page.entries.get(element);
  if (!fingerprint || !entry) return false;
  if (scopeOf(entry) !== fingerprint.scope || isOtherRecord(page, fingerprint, entry)) return true;
  return !fingerprint.scope && showsOtherData(page, fingerprint, entry);
}

/** What an anchor's pin is on now, given what it was on. */
export function findAgain(
  page: PageIndex,
  anchor: Anchor,
  old: PinnedElement | null | undefined,
): PinnedElement | null {
  const match = locateIn(page, anchor);
  if (match?.region) {
    const { element, confidence, region } = match;
    const doubtful = confidence < DOUBTFUL_BELOW;
    return { anchor, element, doubtful, covered: old?.covered, follow: () => followRegion(anchor, region) };
  }
  // A search cannot tell identical elements apart, so the picked one is kept while it is there and unchanged.
  if (pickStands(old, anchor) && match?.confidence !== 1 && !isReused(page, old)) return old;
  if (!match) return null;
  const { element, confidence } = match;
  const range = rangeIn(anchor, element);
  const doubtful = confidence < DOUBTFUL_BELOW || (anchor.selection && !range);
  const known = element === old?.element ? { covered: old.covered, pickedText: old.pickedText } : {};
  return { ...known, anchor, element, range, doubtful };
}
