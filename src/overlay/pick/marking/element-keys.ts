import { visibleText } from "../../../anchor/text.ts";
import { childrenOf } from "../../../anchor/tree.ts";
import { allElements, hasBox, showsContent, widen } from "../elements.ts";
import { type ActivePick, candidate } from "../state.ts";

export const ANNOUNCED_CHARS = 80;

/** The child from which each element was last reached by widening, so that narrowing goes back the same way. */
const widenedFrom = new WeakMap<Element, Element>();

/** The children that take up room, looking through those that are only wrappers. */
const shownIn = (parent: Element): Element[] =>
  childrenOf(parent).flatMap((child) => (hasBox(child) ? [child] : shownIn(child)));

/** The elements other than `from`, in the order in which they are met going once round the list from it. */
function goingRound(list: Element[], from: Element | undefined, backwards: boolean): Element[] {
  const start = from ? list.indexOf(from) + 1 : 0;
  const others = [...list.slice(start), ...list.slice(0, start)].filter((element) => element !== from);
  return backwards ? others.reverse() : others;
}

export const nameToAnnounce = (element: Element) =>
  `${element.localName}, ${element.ariaLabel ?? element.getAttribute("alt") ?? visibleText(element, ANNOUNCED_CHARS)}`;

export function bringIntoView(element: Element): void {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
}

/** Makes the next element that shows something, and passes the test, the candidate. */
export function tabOn(
  { elements }: ActivePick,
  backwards: boolean,
  passes: (element: Element) => unknown = () => true,
): Element | undefined {
  const modal = document.querySelector("dialog:modal");
  const stops = goingRound(modal ? allElements(modal) : elements, candidate.peek(), backwards);
  const next = stops.find((element) => showsContent(element) && hasBox(element) && passes(element));
  if (!next) return undefined;
  candidate.value = next;
  bringIntoView(next);
  return next;
}

function follow(key: string, from: Element): Element | undefined {
  if (key === "ArrowDown") {
    const child = widenedFrom.get(from);
    return child?.isConnected ? child : shownIn(from)[0];
  }
  const parent = widen(from);
  if (!parent) return undefined;
  if (key !== "ArrowUp") return goingRound(shownIn(parent), from, key === "ArrowLeft")[0];
  widenedFrom.set(parent, from);
  return parent;
}

export function moveCandidate({ key, shiftKey }: KeyboardEvent, picking: ActivePick): string | undefined {
  const from = candidate.peek();
  const next = key === "Tab" || !from ? tabOn(picking, shiftKey) : follow(key, from);
  if (!next) return undefined;
  candidate.value = next;
  if (key !== "ArrowUp") bringIntoView(next);
  return nameToAnnounce(next);
}
