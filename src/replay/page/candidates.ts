import { itemOf, ROWS } from "../../anchor/item.ts";
import { locateAnchor } from "../../anchor/locate.ts";
import { pageOf } from "../../anchor/page.ts";
import { isPrivate } from "../../anchor/private.ts";
import { fileOf, mapleAttribute } from "../../anchor/rungs.ts";
import { select } from "../../anchor/select.ts";
import { squash, visibleText } from "../../anchor/text.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import { labelOf, MAX_LABEL_CHARS, PRIVATE_LABEL } from "../../capture/label.ts";
import { labelReadsAsAction } from "../../review/action-words.ts";
import type { Anchor } from "../../review/anchor.ts";
import type { Step } from "../../review/context.ts";
import { hasTarget, recordedTarget } from "./belongs.ts";
import { readsAsAction } from "./control.ts";
import { isOwnName, isPositional, lostSiblings, ownPartOf } from "./position.ts";

export type AnchoredStep = Step & { anchor: Anchor };

const MENUS = "nav,[role=navigation],[role=menu],[role=menubar],[role=tablist]";

/** The elements that pass a test, or all of them if none does. */
export function prefer(elements: Element[], test: (element: Element) => unknown): Element[] {
  const passed = elements.length > 1 ? elements.filter(test) : elements;
  return passed.length ? passed : elements;
}

export const sourceOf = (element: Element) => mapleAttribute(element, "src");
export const selectedBy = ({ selector }: Anchor) => (selector ? select(selector, document) : []);
export const isInSameFile = (element: Element, { source }: Anchor) =>
  !!source && fileOf(sourceOf(element)) === fileOf(source);

const everyElement = () => [...pageOf(document).entries.keys()];
const withoutCount = (text: string) => text.replace(/[\d\s()]+/g, "");
const wordsOf = (element: Element) => visibleText(element, MAX_LABEL_CHARS);

/** The elements that go by the step's name. A fix that moves lines or changes classes leaves that as it is. */
function namesakes(step: AnchoredStep): Element[] {
  const { action, anchor, label, identity } = step;
  const exact = squash(anchor.quote?.exact);
  const tag = identity?.tag ?? /^[a-z][\w-]*/.exec(ownPartOf(anchor.selector))?.[0];
  const ofTag = everyElement().filter(({ localName }) => localName === tag);
  const hasLabel = (element: Element) =>
    label === (isPrivate(element) ? PRIVATE_LABEL : labelOf(element, exact && wordsOf(element)));
  const hasText = (element: Element) => squash(wordsOf(element)) === exact;

  if (exact) {
    // A fix may turn a link or a `div` into a button, and a tab's count changes by itself.
    const controls = () => everyElement().filter((element) => element.matches("a,button,summary,[role]"));
    const isSameEntry = (element: Element) =>
      element.closest(MENUS) &&
      /\p{L}/u.test(exact) &&
      withoutCount(wordsOf(element)) === withoutCount(exact) &&
      element.children.length > 0;
    let found = ofTag.filter(hasText);
    if (!found.length) found = controls().filter(hasText);
    if (!found.length && !identity?.href) found = ofTag.filter(isSameEntry);
    return prefer(found, hasLabel);
  }
  // A caption is read when the comment is written, by when its row may be another record's. The row's words are not.
  if (action === "check" && identity?.rows && identity.words.length && label !== tag) {
    const named = ofTag.filter((element) => element.matches("[type=checkbox],[type=radio]"));
    return named.filter((element) => hasLabel(element) || !element.ariaLabel);
  }
  if (label !== tag && label !== PRIVATE_LABEL) return ofTag.filter(hasLabel);
  // Having no name is no likeness, and a fix may have given it one.
  const wordless = ofTag.filter((element) => hasText(element) && isPrivate(element) === (label === PRIVATE_LABEL));
  const marked = wordless.filter(sharesMarkWith(step));
  return marked.length ? marked : wordless.filter((element) => isInSameFile(element, anchor) && hasLabel(element));
}

/** Gives a test of whether an element has the step's line or selector, or in a list its class or place within a row. */
function sharesMarkWith({ anchor, identity }: AnchoredStep): (element: Element) => boolean {
  const own = ownPartOf(anchor.selector);
  const isMarked = /^[\w-]+[.[]/.test(own);
  const selected = new Set([...selectedBy(anchor), ...(isMarked || identity?.rows ? select(own, document) : [])]);
  return (element) => selected.has(element) || (!!anchor.source && sourceOf(element) === anchor.source);
}

/** The control that each row has where the step's was. The rows' words choose among them. */
function counterpartsInRows(step: AnchoredStep): Element[] {
  const { anchor, identity } = step;
  const own = ownPartOf(anchor.selector);
  // A toolbar's buttons have a table's words around them too.
  const wasInTable = / > tr\b/.test(anchor.selector ?? "");
  const ofTag = everyElement().filter(
    (each) => each.localName === identity?.tag && (!wasInTable || each.closest("tr")),
  );
  if (isPositional(own)) {
    // It had siblings, and any of those could have moved into its place. Only its line tells.
    const isOwnLine = (element: Element) =>
      anchor.source && sourceOf(element) === anchor.source && !element.matches(":only-of-type");
    return ofTag.filter(isOwnLine);
  }
  const marked = ofTag.filter(sharesMarkWith(step));
  const isAlone = (element: Element) => itemOf(element)?.getElementsByTagName(element.localName).length === 1;
  return marked.length ? marked : ofTag.filter(isAlone);
}

/** A library's control has no line of its own. This asks the same of the place where the app uses it. */
function isOnlyOfItsUse(element: Element, { place, selector }: Anchor): boolean {
  const used = placeOfElement(element)?.source;
  if (!place || !used || fileOf(used) !== fileOf(place.source)) return false;
  const alike = select(ownPartOf(selector), document);
  return alike.filter((other) => placeOfElement(other)?.source === used).length === 1;
}

/** The elements that could be the step's under another name, by something other than their position. */
function renamed(step: AnchoredStep): Element[] {
  const { action, anchor, identity } = step;
  const { key, selector = "" } = anchor;
  const { byKey, bySource } = pageOf(document);
  const keyed = byKey.get(key ?? "");
  if (keyed) return keyed.map(({ element }) => element);
  const href = recordedTarget(identity);
  const linked = href ? everyElement().filter((element) => hasTarget(element, href)) : [];
  if (linked.length) return linked;
  if (identity?.rows && identity.words.length && !isOwnName(selector)) return counterpartsInRows(step);

  return selectedBy(anchor).filter((element) => {
    if (isOwnName(selector)) return true;
    if (lostSiblings(element, selector)) return false;
    // In a list of records, another name is another record. In a menu, it is the same entry.
    const inMenu = !!element.closest(MENUS);
    if (element.closest(ROWS) && !inMenu) return false;
    const isOnlyOfItsLine = anchor.source
      ? isInSameFile(element, anchor) && bySource.get(sourceOf(element) ?? "")?.length === 1
      : isOnlyOfItsUse(element, anchor);
    // A hover presses nothing, so outside a list it may go by its place.
    return !isPositional(selector) || isOnlyOfItsLine || (action === "hover" && (inMenu || !itemOf(element)));
  });
}

/** A control that reads as an action, where the step's did not, is another control and no new wording. */
function renamedHarmlessly(step: AnchoredStep): Element[] {
  const { label = "", anchor } = step;
  const wasHarmless = anchor.quote && !labelReadsAsAction(label);
  return renamed(step).filter((element) => !wasHarmless || isOwnName(anchor.selector ?? "") || !readsAsAction(element));
}

/** For a step that another program wrote, which may have a fingerprint, or a source and no selector. */
function located({ anchor, identity }: AnchoredStep): Element[] {
  if (identity || (anchor.selector && !anchor.fingerprint)) return [];
  const found = locateAnchor(anchor, document);
  return found ? [found.element] : [];
}

/** The ways to gather the elements that a step could mean, surest first. */
export const SEARCHES = [namesakes, renamedHarmlessly, located];
