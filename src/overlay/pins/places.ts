import { computed, signal } from "@preact/signals";
import { DOUBTFUL_BELOW, locateAnchor } from "../../anchor/locate.ts";
import { locateRange } from "../../anchor/selection.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import { isWholePage, type PickTarget } from "../pick/target.ts";
import { comments } from "../state/comments.ts";
import { draftsInView } from "../state/drafts.ts";
import { isHere } from "../state/page.ts";

/** The element that a comment or draft is about. */
export interface PinnedElement {
  anchor: Anchor;
  element: Element;
  range?: Range | null;
  doubtful?: boolean;
  /** Its text when it was picked here, for as long as that pick is trusted over a search. */
  pickedText?: string | null;
  /** The ancestors that cut off what overflows them. */
  clips?: Element[];
  /** Whether a sticky header, a dialog or the like lay over it when that was last checked. */
  covered?: boolean;
}

/** Where a pinned element is on the screen. */
export interface PinPlace {
  /** The part that shows. Absent for the whole page. */
  box?: Box | undefined;
  /** The pin's tip. Absent while the element is scrolled or clipped away. */
  tip?: Point | undefined;
  doubtful?: boolean | undefined;
}

/** Null for what was looked for and not found. */
export const found = new Map<string, PinnedElement | null>();
/** Null for what is not on the page, and no entry for what has not been looked for yet. */
export const places = signal(new Map<string, PinPlace | null>());
/** Rises whenever something on the page may have moved. */
export const layouts = signal(0);

/** The anchors of this page's comments and drafts, by id. */
export const anchorsHere = computed(() => {
  const here = [...draftsInView.value, ...(comments.value ?? [])].filter(isHere);
  return new Map(here.map(({ id, anchor }) => [id, anchor]));
});

const rangeIn = (anchor: Anchor, element: Element) => (anchor.selection ? locateRange(anchor, element) : null);

export function search(id: string, anchor: Anchor = {}): void {
  const old = found.get(id);
  if (isWholePage(anchor)) return;
  const match = locateAnchor(anchor, document);
  // A search cannot tell identical elements apart, so the picked one is kept while it is there and unchanged.
  const pickStands = old?.element.isConnected && old.pickedText === old.element.textContent;
  const isCertain = match && match.confidence >= 1;
  if (pickStands && old.anchor.selector === anchor.selector && !isCertain) return;
  if (!match) {
    found.set(id, null);
    return;
  }
  const { element, confidence } = match;
  const range = rangeIn(anchor, element);
  const doubtful = confidence < DOUBTFUL_BELOW || (anchor.selection && !range);
  const known = element === old?.element ? { covered: old.covered, pickedText: old.pickedText } : {};
  found.set(id, { ...known, anchor, element, range, doubtful });
}

export function seedPlace(id: string, { anchor, element }: PickTarget): void {
  if (element) found.set(id, { anchor, element, range: rangeIn(anchor, element), pickedText: element.textContent });
  else search(id, anchor);
}

/** Hands a draft's element on to the comment that it became. */
export function inheritPlace(id: string, draftId: string): void {
  const place = found.get(draftId);
  if (place) found.set(id, place);
}
