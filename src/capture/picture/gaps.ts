import { viewportBox } from "../../anchor/tree.ts";
import type { HatchedArea } from "../../review/context.ts";
import { MAX_HATCHED_AREAS } from "../../review/hatched-areas.ts";
import type { SurveyedElement } from "./survey.ts";

/** An element, and where it was. */
export type Spot = Pick<SurveyedElement, "element" | "rect">;

/** It lets the colour behind it through, and both white and black words can be read on it. */
export const HATCH =
  "background-image:repeating-linear-gradient(45deg,#8887 0 8px,#8882 8px 16px);background-size:auto;background-position:0";

export const isVisible = ({ element }: Spot) =>
  element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) !== false;

/** Where the largest of the things that could not be drawn are. */
export function areasOf(gaps: [kind: string, Spot][]): HatchedArea[] {
  return gaps
    .map(([kind, { element, rect }]) => {
      const { x, y, width, height } = element.ownerDocument === document ? rect : viewportBox(element);
      const { round } = Math;
      return { kind, x: round(x), y: round(y), width: round(width), height: round(height) };
    })
    .filter(({ width, height }) => width * height > 1)
    .sort((a, b) => b.width * b.height - a.width * a.height)
    .slice(0, MAX_HATCHED_AREAS);
}
