import { painted } from "./colour.ts";
import { plainKeywords } from "./keywords.ts";

/** Browsers lay out in fractions of a pixel that differ by up to this. */
const TOLERANCE_PX = 0.06;
/** Any radius from here on makes a pill. */
const PILL_PX = 999;

/** Whether two computed colours look the same on any background, whatever their colour spaces. */
function isSameColour(a: string, b: string): boolean {
  // To convert between two spaces, or to blend, rounds a channel by up to one step.
  const isExact = [a, b].every((colour) => colour.startsWith("rgb("));
  return ["#000", "#fff"].every((behind) => {
    const other = painted(behind, b);
    return painted(behind, a).every((channel, at) => Math.abs(channel - (other[at] as number)) <= (isExact ? 0 : 1));
  });
}

function isSamePart(property: string, a: string, b: string): boolean {
  if (a === b) return true;
  if (![a, b].every((part) => part.endsWith("px"))) return false;
  const [first = 0, second = 0] = [a, b].map(Number.parseFloat);
  return (
    Math.abs(first - second) <= TOLERANCE_PX || (property === "border-radius" && Math.min(first, second) >= PILL_PX)
  );
}

/** Whether two computed values of a property come to the same. */
export function isSameValue(property: string, a: string, b: string, isRightToLeft = false): boolean {
  if (property.endsWith("color")) return isSameColour(a, b);
  const [first = [], second = []] = [a, b].map((value) =>
    plainKeywords(property, value, isRightToLeft).replaceAll("calc(infinity * 1px)", `${PILL_PX}px`).split(" "),
  );
  return first.length === second.length && first.every((part, at) => isSamePart(property, part, second[at] as string));
}
