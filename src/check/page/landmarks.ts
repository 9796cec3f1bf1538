import { quickHash } from "../../review/quick-hash.ts";
import { type Drawn, outward } from "./drawn.ts";
import { kindOf } from "./kind.ts";

// A fault that is not found may be fixed, or its whole part of the page may be missing. Landmarks tell which.

const tagPathOf = (drawn: Drawn) => [...outward(drawn)].map(({ element }) => element.localName).join("<");

/** The first outlasts a new wrapper further out, and the second a change of classes. */
const marksOf = (drawn: Drawn) => [quickHash(kindOf(drawn)), quickHash(tagPathOf(drawn))];

export const landmarksOfPage = (all: Drawn[]) => [...new Set(all.flatMap(marksOf))];

/** A fix may remove the element, so its parent will do. Not so for a row, whose list is also there when it is empty. */
export function landmarksOf(drawn: Drawn): string[] {
  const { element, parent } = drawn;
  const isTwin = (other: Element) =>
    other !== element && other.localName === element.localName && other.className === element.className;
  const isRow = [...(element.parentElement?.children ?? [])].some(isTwin);
  return [...marksOf(drawn), ...(parent && !isRow ? marksOf(parent) : [])];
}
