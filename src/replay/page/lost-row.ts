import { MIN_LIST_ITEMS } from "../../anchor/fingerprint.ts";
import { pageOf } from "../../anchor/page.ts";
import { holdersOf } from "../../anchor/page-index.ts";
import { readFingerprint } from "../../anchor/read-fingerprint.ts";
import { wordsIn } from "../../anchor/row.ts";
import type { Anchor } from "../../review/anchor.ts";

/**
 * Whether a missing element went with the page's data: the row that it was a part of is missing too, or it was a row of
 * a list that is now empty. `removals` is how many elements the comment asks to take away.
 */
export function wentWithData(anchor: Anchor, removals: number): boolean {
  const fingerprint = readFingerprint(anchor.fingerprint);
  if (!fingerprint) return false;
  const { item, before, after, words, kind } = fingerprint.facets;
  if (item.length === 0) return false;
  const page = pageOf(document);
  const [onlyInRow = []] = fingerprint.row;
  const restOfRow = onlyInRow.filter((word) => !words.includes(word));
  const beginsLater = restOfRow.length > 0 && restOfRow[0] === onlyInRow[0];
  const isPartOfRow = beginsLater || [...before, ...after].some((run) => item.includes(run));
  if (isPartOfRow && restOfRow.length > 0) return !wordsIn(page.runs).some((word) => restOfRow.includes(word));
  const wasInList = fingerprint.shared.kind >= Math.max(MIN_LIST_ITEMS, removals + 1);
  return wasInList && holdersOf(page, "kind", kind[0] ?? 0).length === 0;
}
