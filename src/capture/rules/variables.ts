import { head } from "../../anchor/text.ts";
import type { Variable } from "../../review/context.ts";
import { splitOutside } from "../../review/selector-list.ts";
import { backgroundBehind } from "../styles.ts";
import type { Match } from "./matching.ts";

/** Colours before sizes, which is also the order in which they are given up for length. */
const PROPERTIES = [
  /^(color|background(-color)?|fill|stroke)$/,
  /^(font(-size)?|border(-(top|right|bottom|left))?(-color)?|border-radius)$/,
  /^(padding|margin|gap|row-gap|column-gap|width|height)/,
];
const INHERITED = /^(color|fill|stroke|font|font-size)$/;
/** Tailwind's and UnoCSS's own, and those that Vue makes of `v-bind()`. */
const PLUMBING = /^--(tw-|un-|v?[\da-f]{8})/;
const MAX_VARIABLES = 6;
const MAX_VALUE_CHARS = 60;

export function declarationsOf(style: CSSStyleDeclaration): [property: string, value: string][] {
  return splitOutside(style.cssText, ";").map((declaration) => {
    const colon = declaration.indexOf(":");
    return [declaration.slice(0, colon), declaration.slice(colon + 1).trim()];
  });
}

const namesIn = (value: string) => [...value.matchAll(/var\(\s*(--[\w-]{1,80})/g)].map(([, name = ""]) => name);

/** The declarations that have an effect on the element: none that a stronger rule overrides. */
function winning(element: Element, matches: Match[]): [string, string][] {
  const { style: inline } = element as HTMLElement;
  const rules = [...(inline ? [{ style: inline, distance: 0 }] : []), ...matches.filter((match) => !match.isForPart)];
  const scratch = document.createElement("p").style;
  const hasBackgroundBehind = Boolean(backgroundBehind(element));
  const decided = new Set<string>();
  const isWinner = ([property, value]: [string, string], distance: number) => {
    if (!PROPERTIES.some((pattern) => pattern.test(property)) || value === "inherit") return false;
    const isBehind = property.startsWith("background") && distance === 1 && hasBackgroundBehind;
    if (distance > 0 && !INHERITED.test(property) && !isBehind) return false;
    scratch.cssText = `${property}: inherit`;
    const open = [...scratch].filter((longhand) => !decided.has(longhand));
    for (const longhand of open) decided.add(longhand);
    return open.length > 0;
  };
  return rules.flatMap(({ style, distance }) => declarationsOf(style).filter((each) => isWinner(each, distance)));
}

/** The order of rules is only estimated, so a colour that seems to win is held against the one that shows. */
function isOverruled(value: string, computed: CSSStyleDeclaration): boolean {
  const scratch = document.createElement("p").style;
  scratch.color = computed.getPropertyValue(/^var\((--[\w-]+)\)$/.exec(value)?.[1] ?? "--none");
  return scratch.color.startsWith("rgb") && scratch.color !== computed.color;
}

/** The custom properties behind an element's colours and sizes. One that only names another is followed to that. */
export function variablesOf(element: Element, matches: Match[]): Variable[] {
  const computed = getComputedStyle(element);
  const variables = new Map<string, Variable>();
  function note(name: string, property: string, depth: number) {
    const value = computed.getPropertyValue(name).trim();
    const rule = matches.find(({ style, isForPart }) => !isForPart && style.getPropertyValue(name));
    const [alias] = namesIn(rule?.style.getPropertyValue(name) ?? "");
    if (value && !value.includes("url(") && !PLUMBING.test(name) && !variables.has(name)) {
      variables.set(name, {
        name,
        sets: property,
        value: head(value, MAX_VALUE_CHARS),
        selector: rule?.selector.slice(0, 100),
      });
    }
    if (alias && depth < 3) note(alias, property, depth + 1);
  }

  const hasBorder = computed.borderWidth !== "0px";
  const hasText = element.matches("input, textarea, select") || Boolean(element.textContent.trim());
  const now = winning(element, matches);
  const atRest = winning(
    element,
    matches.filter((match) => !match.isForHover),
  );
  const isAmong = (list: [string, string][], declaration: [string, string]) =>
    list.some((other) => other.join() === declaration.join());
  const shows = ([property, value]: [string, string]) => {
    if (property.startsWith("font")) return hasText;
    if (property !== "color") return hasBorder || !/^border(?!-radius)/.test(property);
    const isHiddenByHover = !isAmong(now, [property, value]);
    return (hasText || "ownerSVGElement" in element) && (isHiddenByHover || !isOverruled(value, computed));
  };
  // A chart sets its colours as attributes.
  const painted = ["fill", "stroke"].map((name): [string, string] => [name, element.getAttribute(name) ?? ""]);
  // The pointer is on whatever is clicked, but a comment is mostly about how that looks at rest.
  const states = [
    { suffix: "", declarations: [...painted, ...atRest].filter(shows) },
    { suffix: " on hover", declarations: now.filter((each) => !isAmong(atRest, each) && shows(each)) },
  ];
  for (const pattern of PROPERTIES) {
    for (const { suffix, declarations } of states) {
      for (const [property, value] of declarations.filter(([name]) => pattern.test(name))) {
        for (const name of namesIn(value)) note(name, property + suffix, 0);
      }
    }
  }
  return [...variables.values()].slice(0, MAX_VARIABLES);
}
