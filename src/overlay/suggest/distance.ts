import type { Box } from "../../review/anchor.ts";

/** A stretch between two edges, from left to right or from top to bottom. One of its sizes is 0. */
export interface Span extends Box {
  /** Where it lies, seen from the first box. */
  side: "left" | "right" | "top" | "bottom";
  px: number;
}

const AXES = [
  { start: "x", size: "width", sides: ["left", "right"], across: "y", breadth: "height" },
  { start: "y", size: "height", sides: ["top", "bottom"], across: "x", breadth: "width" },
] as const;

/** The gaps between two boxes. Where they overlap, it is how far their edges are from each other. */
export function spansBetween(a: Box, b: Box): { spans: Span[]; areApart: boolean } {
  const gaps: Span[] = [];
  const insets: Span[] = [];
  for (const { start, size, sides, across, breadth } of AXES) {
    const shared = [Math.max(a[across], b[across]), Math.min(a[across] + a[breadth], b[across] + b[breadth])] as const;
    const middle = shared[0] <= shared[1] ? (shared[0] + shared[1]) / 2 : a[across] + a[breadth] / 2;
    const span = (side: Span["side"], from: number, to: number): Span => {
      const length = Math.abs(to - from);
      const box = { x: 0, y: 0, width: 0, height: 0, [start]: Math.min(from, to), [size]: length, [across]: middle };
      return { ...box, side, px: Math.round(length * 10) / 10 };
    };
    const [aEnd, bEnd] = [a[start] + a[size], b[start] + b[size]];
    if (bEnd <= a[start]) gaps.push(span(sides[0], bEnd, a[start]));
    else if (aEnd <= b[start]) gaps.push(span(sides[1], aEnd, b[start]));
    else insets.push(span(sides[0], a[start], b[start]), span(sides[1], aEnd, bEnd));
  }
  return { spans: gaps.length > 0 ? gaps : insets, areApart: gaps.length > 0 };
}

const BESIDE = { left: "to the left of", right: "to the right of", top: "above", bottom: "below" };

export function describeDistance(a: Box, b: Box, first: string, second: string): string {
  const { spans, areApart } = spansBetween(a, b);
  if (areApart) {
    const places = spans.map(({ px, side }) => `${px} px ${BESIDE[side]}`);
    return `${second} is ${places.join(" and ")} ${first}.`;
  }
  return `The edges of ${first} and ${second} are this far apart: ${spans.map(({ side, px }) => `${side} ${px} px`).join(", ")}.`;
}
