import { computed, signal } from "@preact/signals";
import { ROWS } from "../../anchor/item.ts";
import { regionHolders } from "../../anchor/region.ts";
import { viewportBox } from "../../anchor/tree.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import type { PickTarget } from "../pick/target.ts";
import { comments } from "../state/comments.ts";
import { draftsInView } from "../state/drafts.ts";
import { isHere } from "../state/page.ts";
import { anchorsOf, ownerOf } from "./parts.ts";

/** The element that a comment or draft is about. */
export interface PinnedElement {
  anchor: Anchor;
  element: Element;
  range?: Range | null;
  doubtful?: boolean;
  /** For selected words or a region: where they are now, and the element to scroll to. Gives nothing if they are gone. */
  follow?: (() => { box: Box; element: Element } | undefined) | undefined;
  /** Its text when it was picked here, for as long as that pick is trusted over a search. */
  pickedText?: string | null;
  /** While a suggestion has retyped words: the text around the element, which is the same element as long as that stays. */
  retypedAmong?: string | undefined;
  /** Set while a slow search has yet to say whether its element, whose row has changed, is still the same thing. */
  unconfirmed?: boolean;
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

/** The anchors of this page's comments and drafts, and of their other elements, by id. */
export const anchorsHere = computed(() => {
  const here = [...draftsInView.value, ...(comments.value ?? [])].filter(isHere);
  return new Map(here.flatMap(anchorsOf));
});

/** The text of the row or dialog that an element is in. If that changes, the element may stand for another thing. */
export const wordsAround = (element: Element) =>
  (element.closest(`${ROWS},dialog,[role=dialog]`) ?? element).textContent;

/** Whether an anchor's element was picked in this tab, and is still there with the same text. */
export function pickStands(subject: PinnedElement | null | undefined, anchor: Anchor): subject is PinnedElement {
  return (
    !!subject?.element.isConnected &&
    subject.pickedText === subject.element.textContent &&
    subject.anchor.selector === anchor.selector
  );
}

/** Until the search has found the words or members in a picked box, the box moves with its element. */
function movingWith(element: Element, box: Box) {
  const then = viewportBox(element);
  return () => {
    const { x, y } = viewportBox(element);
    return { element, box: { ...box, x: box.x + x - then.x, y: box.y + y - then.y } };
  };
}

export function seedPlace(id: string, { anchor, box, element = box && regionHolders.get(box) }: PickTarget): void {
  if (!element) return;
  found.set(id, { anchor, element, follow: box && movingWith(element, box), pickedText: element.textContent });
}

/** Hands a draft's elements on to the comment that it became. */
export function inheritPlace(id: string, draftId: string): void {
  for (const [key, place] of [...found]) {
    if (place && ownerOf(key) === draftId) found.set(id + key.slice(draftId.length), place);
  }
}
