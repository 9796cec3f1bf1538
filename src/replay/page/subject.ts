import { isTranslated } from "../../anchor/evidence.ts";
import { type LocatedElement, locateAnchor } from "../../anchor/locate.ts";
import { pageOf } from "../../anchor/page.ts";
import { holdersOf } from "../../anchor/page-index.ts";
import { readFingerprint } from "../../anchor/read-fingerprint.ts";
import { select } from "../../anchor/select.ts";
import { selectorOf } from "../../anchor/selector.ts";
import { squash, visibleText } from "../../anchor/text.ts";
import type { Anchor, Box } from "../../review/anchor.ts";
import { oneLine } from "../../review/describe.ts";
import type { Suggestion } from "../../review/suggestion/schema.ts";
import { allowingForFix } from "../../suggestion/after-fix.ts";
import { shapeInMovedChart } from "./chart.ts";
import { hiderOf, isCollapsed } from "./shown.ts";

/** The element that a comment is about. */
export interface Subject {
  anchor: Anchor;
  /** As the reviewer saw it. */
  box: Box | undefined;
  /** Whether the reviewer clicked their way to it. */
  wasOpened: boolean;
  /** What the reviewer suggested for it. */
  suggestion?: Suggestion | undefined;
  /** The elements that the comment suggests hiding, which it may be in. */
  toHide?: Anchor[];
}

/** Why the page does not show the element. */
export interface Absence {
  /** Completes "The element …". Undefined if there is no trace of it. */
  problem?: string;
  /** Whether the page is not in the state that the reviewer saw, so that its picture says nothing about the fix. */
  isUnreached?: true;
}

const LOADING = '[aria-busy="true"], [class*="skeleton" i], [class*="shimmer" i], .animate-pulse';
/** One landmark may have been reworded along with the fix. */
const MIN_LOST_LANDMARKS = 2;
const SELECTOR_CONFIDENCE = 0.85;

const hasQuote = ({ quote }: Anchor, element: Element) =>
  squash(element.textContent ?? "").includes(squash(quote?.exact));

/** The element at the anchor's selector, if it has the right words and is hidden. A visible twin would outscore it. */
function hiddenAtSelector(anchor: Anchor): LocatedElement | undefined {
  const [element, another] = select(anchor.selector ?? "", document);
  const hider = element && !another && hasQuote(anchor, element) && hiderOf(element);
  // Without words to go by, it takes a hidden panel around it. A hidden sibling may only have moved into its position.
  const isIt = hider && (anchor.quote || hider !== element);
  return isIt ? { element, confidence: SELECTOR_CONFIDENCE } : undefined;
}

export function locateSubject({ anchor, suggestion }: Subject): LocatedElement | undefined {
  const match = allowingForFix(pageOf(document), anchor, suggestion, locateAnchor(anchor, document)) ?? undefined;
  // What holds a region may still be there when its members are not.
  if (anchor.region && anchor.members?.length) return match;
  if (match?.confidence === 1 && anchor.fingerprint) return match;
  return shapeInMovedChart(anchor) ?? hiddenAtSelector(anchor) ?? match;
}

/** Whether the heading or the section that the element stood in is nowhere to be seen, nor what stood beside it. */
function isInOtherView({ anchor, wasOpened }: Subject, element: Element): boolean {
  const fingerprint = readFingerprint(anchor.fingerprint);
  if (!fingerprint || anchor.key || !(wasOpened || element.closest("[role=tabpanel]"))) return false;
  const page = pageOf(document);
  if (isTranslated(page, fingerprint)) return false;
  const { heading, section, before, after } = fingerprint.facets;
  const noneShown = (holders: { element: Element }[]) => holders.every((holder) => hiderOf(holder.element));
  const isTextLost = (token: number) =>
    noneShown([
      ...holdersOf(page, "text", token),
      ...page.runs.flatMap((run) => (run.token === token ? run.owner : [])),
    ]);
  const isSectionLost = (token: number) => noneShown(holdersOf(page, "section", token));
  const lostPlaces = [...heading.filter(isTextLost), ...section.filter(isSectionLost)];
  const lost = new Set([...lostPlaces, ...[...before, ...after].filter(isTextLost)]);
  return lostPlaces.length > 0 && lost.size >= MIN_LOST_LANDMARKS;
}

/** Whether a skeleton stands in for the words that the reviewer saw. */
function isSkeleton({ anchor }: Subject, element: Element): boolean {
  return !!anchor.quote && !hasQuote(anchor, element) && (!!element.closest(LOADING) || isOnlySkeleton(element));
}

const isOnlySkeleton = (element: Element) => !!element.querySelector(LOADING) && !visibleText(element);

export function absenceOf(subject: Subject, match: LocatedElement | undefined): Absence | undefined {
  const fingerprint = readFingerprint(subject.anchor.fingerprint);
  // With the page's own wording gone too, this is another page, such as a login or an error.
  if (!match) return fingerprint && isTranslated(pageOf(document), fingerprint) ? { isUnreached: true } : {};
  const { element } = match;
  const hider = hiderOf(element);
  const isMeant = (anchor: Anchor) => locateSubject({ ...subject, anchor, suggestion: undefined })?.element === hider;
  if (hider === element || (hider && subject.toHide?.some(isMeant))) return { problem: "is on the page, but hidden" };
  if (hider)
    return { problem: `is on the page, but hidden inside ${oneLine(selectorOf(hider), 200)}`, isUnreached: true };
  if (isCollapsed(element, subject.box ?? fingerprint?.box)) {
    return { problem: "is on the page, but hidden, since it takes up no room" };
  }
  if (isInOtherView(subject, element)) {
    return { problem: "is not on the page. There is one like it, but in another tab or view", isUnreached: true };
  }
  return isSkeleton(subject, element) ? { problem: "is still a loading placeholder", isUnreached: true } : undefined;
}

/** Whether the element has lost its words and shows nothing in their place. That may be the fix, or they may yet come. */
export function isUnfilled({ anchor }: Subject, element: Element): boolean {
  const shows = "img, svg, canvas, video, iframe, input, select, textarea";
  return (
    !!anchor.quote &&
    !element.textContent?.trim() &&
    !visibleText(element) &&
    !element.matches(shows) &&
    !element.querySelector(shows)
  );
}
