import { itemOf, ROWS } from "../../anchor/item.ts";
import { pageOf } from "../../anchor/page.ts";
import { mapleAttribute } from "../../anchor/rungs.ts";
import { select } from "../../anchor/select.ts";
import { labelReadsAsAction } from "../../review/action-words.ts";
import type { Anchor } from "../../review/anchor.ts";
import type { Step, StepIdentity } from "../../review/context.ts";
import { withoutWordsOf } from "../reworded.ts";
import { hasTarget, recordedTarget, rowAgreement } from "./belongs.ts";
import { type AnchoredStep, isInSameFile, prefer, SEARCHES, selectedBy, sourceOf } from "./candidates.ts";
import { DIALOGS, readsAsAction } from "./control.ts";
import {
  countsAncestor,
  hasCounterparts,
  isOwnName,
  isPositional,
  lostSiblings,
  onlyPositionDiffers,
  ownPartOf,
} from "./position.ts";

/** The very element that the reviewer used, or why there is none. */
export type FoundStep = { element: Element; problem?: undefined } | { element?: undefined; problem: string };

const GONE = { problem: "it is not on the page" };
const AMBIGUOUS = { problem: "it cannot be told from its look-alikes, so none of them was touched" };
const PERHAPS_ANOTHER = { problem: "its row may be gone, so the look-alike that is left was not touched" };
/** The share of its row's words that must be left for an action, whose mistaken target would matter most. */
const MIN_ACTION_AGREEMENT = 0.51;
const MAX_NAME_CHARS = 60;

function rowGone(identity: StepIdentity): FoundStep {
  const name = identity.words[0] ?? recordedTarget(identity);
  const which = name ? ` (${JSON.stringify(name.slice(0, MAX_NAME_CHARS))})` : "";
  return { problem: `its row or card${which} is gone or has changed, and no look-alike was touched` };
}

const hasId = (href: string | undefined) => /\d/.test(href ?? "");

const isNamedBy = ({ anchor }: AnchoredStep, element: Element) =>
  isOwnName(anchor.selector ?? "") && selectedBy(anchor).includes(element);

/** A form's fields and a page's bars are laid out like rows, but each has a name that the others lack. */
function goesByName(step: AnchoredStep, element: Element, isOnlyOne: boolean): boolean {
  const item = itemOf(element);
  const isRecord = item?.matches(ROWS) && !(item.matches("article") && !isPositional(step.anchor.selector ?? ""));
  if (isNamedBy(step, element) && (!isRecord || hasCounterparts(element))) return true;
  return isOnlyOne && !!item && !isRecord && step.label !== element.localName;
}

/** Whether what looked like a list is written out in the code, one item to a line, and so holds no records. */
function isWrittenOut(anchor: Anchor): boolean {
  const [element] = selectedBy(anchor);
  const item = element && isInSameFile(element, anchor) && hasCounterparts(element) && itemOf(element);
  return !!item && pageOf(document).bySource.get(sourceOf(item) ?? "")?.length === 1;
}

/** Outside a list, a fix may change any one thing about a harmless control. A namesake agrees in none of them. */
function isElsewhere({ anchor }: AnchoredStep, identity: StepIdentity, element: Element): boolean {
  const href = recordedTarget(identity);
  if (selectedBy(anchor).includes(element) && !isPositional(anchor.selector ?? "")) return false;
  if (href) return !hasTarget(element, href) && (hasId(href) || !selectedBy(anchor).includes(element));
  if (selectedBy(anchor).includes(element) || isInSameFile(element, anchor)) return false;
  const hasMoved = anchor.source ? !!sourceOf(element) : !!itemOf(element);
  return hasMoved && identity.words.length > 0 && !rowAgreement(element, identity);
}

/** How well an element's link target and row agree with the recorded ones. 0 rules it out. */
function scoreOf(step: AnchoredStep, identity: StepIdentity, element: Element, isOnlyOne: boolean): number {
  const href = recordedTarget(identity);
  const acts = step.action !== "hover" && readsAsAction(element, step.label);
  if (!identity.rows && !acts) return isElsewhere(step, identity, element) ? 0 : 1;
  if (href && !hasTarget(element, href)) return 0;
  // A plain link that names its record needs no more, and its own words may have been changed.
  if (href && !acts && (hasId(href) || identity.words[0] === step.anchor.quote?.exact)) return 1;
  if (!identity.words.length || (!acts && goesByName(step, element, isOnlyOne))) return 1;
  const agreement = rowAgreement(element, identity);
  // A target with a record's id in it bears out a row whose details have changed.
  return acts && !hasId(href) && agreement < MIN_ACTION_AGREEMENT ? 0 : agreement;
}

function inOwnRow(step: AnchoredStep, identity: StepIdentity, alike: Element[]): Element[] {
  const scores = alike.map((element) => scoreOf(step, identity, element, alike.length === 1));
  const best = scores.reduce((highest, score) => Math.max(highest, score), 0);
  return best ? alike.filter((_, at) => scores[at] === best) : [];
}

/** The one element that everything but its position points to. */
function theOnly({ anchor, identity, label }: AnchoredStep, elements: Element[]): Element | undefined {
  const href = recordedTarget(identity);
  const own = ownPartOf(anchor.selector);
  const likeOwn = new Set(select(own, document));
  const hints = [
    (element: Element) => element.checkVisibility(),
    (element: Element) => href && hasTarget(element, href),
    (element: Element) => identity?.words.length && rowAgreement(element, identity) === 1,
    (element: Element) => (element as HTMLInputElement).labels?.[0]?.textContent.trim() === label && identity,
    (element: Element) => isInSameFile(element, anchor),
    (element: Element) => !isPositional(own) && likeOwn.has(element),
    (element: Element) => anchor.source && sourceOf(element) === anchor.source,
  ];
  const left = hints.reduce(prefer, elements);
  const [first] = left;
  if (!first || left.length === 1) return first;

  // The controls of one row belong to one record, wherever that row is now.
  const isOneRow = identity?.rows && itemOf(first) && left.every((element) => itemOf(element) === itemOf(first));
  const isToldInRow = isOneRow && left.filter((element) => likeOwn.has(element)).length === 1;
  const selected = isToldInRow ? likeOwn : new Set(selectedBy(anchor));
  const [chosen, rival] = left.filter((element) => selected.has(element));
  // Links to one target all do the same.
  if (href && !identity?.rows && left.every((element) => hasTarget(element, href))) return chosen ?? first;
  if (!chosen || rival) return undefined;
  const hasTwin = left.some((other) => other !== chosen && onlyPositionDiffers(chosen, other));
  return hasTwin && isPositional(anchor.selector ?? "") ? undefined : chosen;
}

/** Whether the only element that is like the step's could be the last that is left of several look-alikes. */
function mayBeSurvivor(step: AnchoredStep, element: Element): boolean {
  const { anchor, label, identity } = step;
  const { key, selector = "" } = anchor;
  if ((key && mapleAttribute(element, "key") === key) || hasId(recordedTarget(identity))) return false;
  const acts = readsAsAction(element, label) && !element.closest(`${DIALOGS},[role=menu]`);
  if (identity?.rows) {
    if ((identity.rows === 1 && identity.words.length) || isNamedBy(step, element)) return false;
    // No words told its row from the others. Its own name still does, if their controls go by other names.
    return acts || !hasCounterparts(element);
  }
  if (identity) return acts && lostSiblings(element, selector);

  // A step without an identity has only its selector to say that its element was one of several.
  const inRow = !!itemOf(element) && !!element.closest(ROWS);
  if (lostSiblings(element, selector) || (acts && (inRow || countsAncestor(selector)))) return true;
  return inRow && isPositional(selector) && !selectedBy(anchor).includes(element) && !hasCounterparts(element);
}

/** Finds a step's element. Unlike a pin, a step never settles for the likeliest of several. */
export function findStep({ anchor, ...rest }: Step): FoundStep {
  if (!anchor) return GONE;
  let identity = rest.identity && withoutWordsOf(anchor, rest.identity);
  if (identity?.rows && !labelReadsAsAction(rest.label ?? "") && isWrittenOut(anchor)) {
    identity = { ...identity, words: [], rows: undefined };
  }
  const step: AnchoredStep = { ...rest, anchor, identity };
  const demandsKey = anchor.key && pageOf(document).byKey.size > 0;
  let turnedDown = false;

  for (const search of SEARCHES) {
    const alike = search(step);
    const keyed = demandsKey ? alike.filter((element) => mapleAttribute(element, "key") === anchor.key) : alike;
    const own = identity ? inOwnRow(step, identity, keyed) : keyed;
    if (own.length) {
      const element = theOnly(step, own);
      if (!element) return AMBIGUOUS;
      return mayBeSurvivor(step, element) ? PERHAPS_ANOTHER : { element };
    }
    turnedDown ||= alike.length > 0;
    // While others still go by its name it was not renamed, and what else its row holds is another control.
    if (turnedDown && !demandsKey) break;
  }
  return identity && (turnedDown || identity.rows) ? rowGone(identity) : GONE;
}
