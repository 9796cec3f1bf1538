import { computed, signal } from "@preact/signals";
import { locateRange } from "../../anchor/selection.ts";
import { select } from "../../anchor/selector.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import type { PickTarget } from "../pick/target.ts";
import { comments } from "../state/comments.ts";
import { draftsInView } from "../state/drafts.ts";
import { isHere } from "../state/page.ts";

/** The element that a comment or draft is about. */
export interface PinnedElement {
  anchor: Anchor;
  element: Element;
  range?: Range | null;
  doubtful?: boolean;
  /** Where a region's members are now, and the first of those that show. */
  follow?(): { box: Box; element: Element } | undefined;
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

export const rangeIn = (anchor: Anchor, element: Element) => (anchor.selection ? locateRange(anchor, element) : null);

/** Whether an anchor's element was picked in this tab, and is still there with the same text. */
export function pickStands(subject: PinnedElement | null | undefined, anchor: Anchor): subject is PinnedElement {
  return (
    !!subject?.element.isConnected &&
    subject.pickedText === subject.element.textContent &&
    subject.anchor.selector === anchor.selector
  );
}

export function seedPlace(id: string, { anchor, element = select(anchor.selector ?? "", document)[0] }: PickTarget) {
  if (element) found.set(id, { anchor, element, range: rangeIn(anchor, element), pickedText: element.textContent });
}

/** Hands a draft's element on to the comment that it became. */
export function inheritPlace(id: string, draftId: string): void {
  const place = found.get(draftId);
  if (place) found.set(id, place);
}
