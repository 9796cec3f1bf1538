import { SIDES } from "../../../review/suggestion/allowed.ts";
import type { ValueKind } from "../../../suggestion/tokens/declared.ts";

export interface StyleField {
  label: string;
  property: string;
  /** For a field that takes any value. */
  kind?: ValueKind;
  /** For one that takes one of a few, by their labels. */
  choices?: Record<string, string>;
  /** Whether the property does anything on an element with this `display`. */
  worksOn?(display: string): boolean;
}

const laysOutChildren = (display: string) => /flex|grid/.test(display);
const hasBox = (display: string) => display !== "inline" && display !== "contents";

export const TABS: Record<string, StyleField[]> = {
  Colour: [
    { label: "Text", property: "color", kind: "colour" },
    { label: "Background", property: "background-color", kind: "colour" },
  ],
  Type: [
    { label: "Size", property: "font-size", kind: "size" },
    { label: "Weight", property: "font-weight", kind: "weight" },
    { label: "Line height", property: "line-height", kind: "leading" },
    {
      label: "Align",
      property: "text-align",
      choices: { Left: "left", Centre: "center", Right: "right" },
      worksOn: hasBox,
    },
  ],
  Space: [
    { label: "Padding", property: "padding", kind: "space" },
    { label: "Margin", property: "margin", kind: "space" },
    { label: "Gap", property: "gap", kind: "space", worksOn: laysOutChildren },
  ],
  Shape: [
    { label: "Width", property: "width", kind: "width", worksOn: hasBox },
    { label: "Radius", property: "border-radius", kind: "radius" },
    {
      label: "Spread",
      property: "justify-content",
      choices: { Start: "flex-start", Centre: "center", End: "flex-end", Apart: "space-between" },
      worksOn: laysOutChildren,
    },
    {
      label: "Line up",
      property: "align-items",
      choices: { Start: "flex-start", Centre: "center", End: "flex-end", Fill: "stretch" },
      worksOn: laysOutChildren,
    },
  ],
};

export const SIDE_CHOICES: Record<string, string[]> = {
  "All sides": SIDES,
  "Left and right": ["left", "right"],
  "Top and bottom": ["top", "bottom"],
  Top: ["top"],
  Right: ["right"],
  Bottom: ["bottom"],
  Left: ["left"],
};

export const hasSides = ({ property }: StyleField) => property === "padding" || property === "margin";

/** The properties that a field sets. Sides are stored one by one, so that each has its own value and token. */
export function propertiesOf(field: StyleField, sides = SIDES): string[] {
  return hasSides(field) ? sides.map((side) => `${field.property}-${side}`) : [field.property];
}
