import { itemOf, ROWS } from "../../anchor/item.ts";
import { parentOf } from "../../anchor/tree.ts";

const COUNTED = ":nth-of-type(";

/** A recorded selector's parts, the element's own first. */
const partsOf = (selector: string) =>
  selector
    .split(/ >>> | > /)
    .filter((part) => part !== ":host")
    .reverse();

/** The part of a selector that is about the element itself. */
export const ownPartOf = (selector = "") => partsOf(selector)[0] ?? "";

/** Whether a selector counts its way to the element, or has a number in a name, as `#row-0` has. */
export const isPositional = (selector: string) => selector.includes(COUNTED) || /[#"][\w-]*\d/.test(selector);

/** Whether the selector had to count one of the element's ancestors, as it does in a list. */
export const countsAncestor = (selector: string) => partsOf(selector).slice(1).some(isPositional);

/** Whether the selector is only a name that a developer gave to the element itself. */
export const isOwnName = (selector: string) => /^(#|[\w-]+\[)[^>]*$/.test(selector) && !isPositional(selector);

/** Whether the selector counted among siblings of which, around this element, only one is left. */
export function lostSiblings(element: Element, selector: string): boolean {
  let at: Element | null = element;
  for (const part of partsOf(selector)) {
    if (!at) return false;
    if (part.startsWith(at.localName + COUNTED) && at.matches(":only-of-type")) return true;
    at = parentOf(at);
  }
  return false;
}

function tagPath(element: Element | null): string {
  return element ? `${tagPath(parentOf(element))}/${element.localName}` : "";
}

/** What an element draws, without what its tagger wrote. */
const drawingOf = ({ innerHTML }: Element) => innerHTML.replace(/ data-maple-\w+="[^"]*"/g, "");

/** Whether two elements of one name differ in nothing but their position. */
export function onlyPositionDiffers(one: Element, other: Element): boolean {
  const inOneRow = one.closest(ROWS) === other.closest(ROWS);
  const areOtherIcons = inOneRow && !one.textContent.trim() && drawingOf(one) !== drawingOf(other);
  return tagPath(one) === tagPath(other) && !areOtherIcons;
}

/** Whether other rows have an element in the same place as this one. */
export function hasCounterparts(element: Element): boolean {
  const path = tagPath(element);
  const row = itemOf(element) ?? element.closest(ROWS);
  const others = [...(row?.parentElement?.children ?? [])].filter((other) => other !== row);
  return others.some((other) =>
    [other, ...other.getElementsByTagName(element.localName)].some((each) => tagPath(each) === path),
  );
}
