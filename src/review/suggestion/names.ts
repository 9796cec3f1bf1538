import type { Anchor } from "../anchor.ts";
import { shorten } from "../shorten.ts";
import { SIDES } from "./allowed.ts";
import type { StyleChange, Suggestion } from "./schema.ts";

const MAX_QUOTED_CHARS = 120;
const MAX_NAME_CHARS = 40;

const NAMES: Record<string, string> = {
  color: "text colour",
  "background-color": "background",
  "font-size": "type size",
  "font-weight": "weight",
  "border-radius": "radius",
  "text-align": "text alignment",
  "justify-content": "distribution",
  "align-items": "alignment",
};

/** A property as a designer says it, such as "left padding". */
export function nameOfProperty(property: string): string {
  const [kind, side = ""] = property.split("-");
  if (SIDES.includes(side)) return `${side} ${kind}`;
  return Object.hasOwn(NAMES, property) ? (NAMES[property] as string) : property.replace("-", " ");
}

export const quoted = (text: string, chars = MAX_QUOTED_CHARS) => `“${shorten(text, chars)}”`;

/** A few words by which a sentence names an element. */
export function nameOfElement({ quote, place, component, selector }: Anchor = {}): string {
  if (quote?.exact) return quoted(quote.exact.replace(/[“”]/g, '"'), MAX_NAME_CHARS);
  return shorten(place?.name ?? component ?? selector?.split(" > ").at(-1) ?? "the element", MAX_NAME_CHARS);
}

/** One change as people read it. It stands for several properties where those change alike. */
interface ChangeLine extends StyleChange {
  properties: string[];
  name: string;
}

/** Sides that are given one value are named together, as in "left and right padding". */
const GROUPS = [
  ...["padding", "margin"].flatMap((kind) => [
    { name: kind, properties: SIDES.map((side) => `${kind}-${side}`) },
    { name: `top and bottom ${kind}`, properties: [`${kind}-top`, `${kind}-bottom`] },
    { name: `left and right ${kind}`, properties: [`${kind}-left`, `${kind}-right`] },
  ]),
  { name: "gap", properties: ["row-gap", "column-gap"] },
];

export function styleLines(styles: Suggestion["styles"] = {}): ChangeLine[] {
  const lines: ChangeLine[] = [];
  const isListed = (property: string) => lines.some(({ properties }) => properties.includes(property));
  for (const [property, change] of Object.entries(styles)) {
    if (isListed(property)) continue;
    const isAlike = (other: string) => styles[other]?.to === change.to && !isListed(other);
    const group = GROUPS.find(({ properties }) => properties.includes(property) && properties.every(isAlike));
    const { name, properties } = group ?? { name: nameOfProperty(property), properties: [property] };
    const from = [...new Set(properties.map((each) => styles[each]?.from))].join(" and ");
    lines.push({ ...change, from, name, properties });
  }
  return lines;
}
