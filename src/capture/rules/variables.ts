import { excerpt } from "../../anchor/text.ts";
import type { Variable } from "../../review/context.ts";
import { backgroundBehind } from "../styles.ts";
import { type CssDeclaration, declarationsOf } from "./declarations.ts";
import type { MatchedRule } from "./matching.ts";

const COLOUR = /^(color|background|background-color|fill|stroke)$/;
const FONT = /^(font|font-size)$/;
const BORDER = /^border(-top|-right|-bottom|-left)?(-color)?$/;
const SIZE = /^(padding|margin|gap|row-gap|column-gap|width|height)/;
/** The properties that are looked at, most useful first. When there are too many variables, the last are left out. */
const PROPERTY_GROUPS: ((property: string) => boolean)[] = [
  (property) => COLOUR.test(property),
  (property) => FONT.test(property) || BORDER.test(property) || property === "border-radius",
  (property) => SIZE.test(property),
];
const INHERITED = ["color", "fill", "stroke", "font", "font-size"];
/** Tailwind's and UnoCSS's own variables, and the hashed ones that Vue makes of `v-bind()`. */
const GENERATED = /^--(tw-|un-|v?[\da-f]{8})/;
const MAX_VARIABLES = 6;
const MAX_VALUE_CHARS = 60;
const MAX_SELECTOR_CHARS = 100;
const MAX_ALIAS_DEPTH = 3;

const namesIn = (value: string) => [...value.matchAll(/var\(\s*(--[\w-]{1,80})/g)].map(([, name = ""]) => name);

/** The declarations that have an effect on the element: none that a stronger rule overrides. */
function winning(element: Element, matches: MatchedRule[]): CssDeclaration[] {
  const { style: inline } = element as HTMLElement;
  const rules = [...(inline ? [{ style: inline, distance: 0 }] : []), ...matches.filter((match) => !match.isForPart)];
  const scratch = document.createElement("p").style;
  const hasBackgroundBehind = Boolean(backgroundBehind(element));
  const decided = new Set<string>();
  const isWinner = ({ property, value }: CssDeclaration, distance: number) => {
    if (!PROPERTY_GROUPS.some((isInGroup) => isInGroup(property)) || value === "inherit") return false;
    const isBehind = property.startsWith("background") && distance === 1 && hasBackgroundBehind;
    if (distance > 0 && !INHERITED.includes(property) && !isBehind) return false;
    // The browser expands a shorthand into the longhands that it sets.
    scratch.cssText = `${property}: inherit`;
    const open = [...scratch].filter((longhand) => !decided.has(longhand));
    for (const longhand of open) decided.add(longhand);
    return open.length > 0;
  };
  return rules.flatMap(({ style, distance }) => declarationsOf(style).filter((each) => isWinner(each, distance)));
}

/** The order of rules is only estimated, so a colour that seems to win is compared with the computed one. */
function isOverruled(value: string, computed: CSSStyleDeclaration): boolean {
  const name = /^var\((--[\w-]+)\)$/.exec(value)?.[1];
  if (!name) return false;
  const scratch = document.createElement("p").style;
  scratch.color = computed.getPropertyValue(name);
  return scratch.color.startsWith("rgb") && scratch.color !== computed.color;
}

/** The custom properties behind an element's colours and sizes. One that only names another is followed to that. */
export function variablesOf(element: Element, matches: MatchedRule[]): Variable[] {
  const computed = getComputedStyle(element);
  const variables = new Map<string, Variable>();
  function note(name: string, property: string, depth: number) {
    const value = computed.getPropertyValue(name).trim();
    const rule = matches.find(({ style, isForPart }) => !isForPart && style.getPropertyValue(name));
    const [alias] = namesIn(rule?.style.getPropertyValue(name) ?? "");
    if (value && !value.includes("url(") && !GENERATED.test(name) && !variables.has(name)) {
      variables.set(name, {
        name,
        sets: property,
        value: excerpt(value, MAX_VALUE_CHARS),
        selector: rule?.selector.slice(0, MAX_SELECTOR_CHARS),
      });
    }
    if (alias && depth < MAX_ALIAS_DEPTH) note(alias, property, depth + 1);
  }

  const hasBorder = computed.borderWidth !== "0px";
  const hasText = element.matches("input, textarea, select") || Boolean(element.textContent.trim());
  const now = winning(element, matches);
  const atRest = winning(
    element,
    matches.filter((match) => !match.isForHover),
  );
  const isAmong = (list: CssDeclaration[], { property, value }: CssDeclaration) =>
    list.some((other) => other.property === property && other.value === value);
  const shows = (declaration: CssDeclaration) => {
    const { property, value } = declaration;
    if (FONT.test(property)) return hasText;
    if (BORDER.test(property)) return hasBorder;
    if (property !== "color") return true;
    const isHiddenByHover = !isAmong(now, declaration);
    return (hasText || "ownerSVGElement" in element) && (isHiddenByHover || !isOverruled(value, computed));
  };
  // A chart sets its colours as attributes.
  const painted = ["fill", "stroke"].map((property) => ({ property, value: element.getAttribute(property) ?? "" }));
  // The pointer is on whatever is clicked, but a comment is mostly about how that looks at rest.
  const states = [
    { suffix: "", declarations: [...painted, ...atRest].filter(shows) },
    { suffix: " on hover", declarations: now.filter((each) => !isAmong(atRest, each) && shows(each)) },
  ];
  for (const isInGroup of PROPERTY_GROUPS) {
    for (const { suffix, declarations } of states) {
      for (const { property, value } of declarations.filter((each) => isInGroup(each.property))) {
        for (const name of namesIn(value)) note(name, property + suffix, 0);
      }
    }
  }
  return [...variables.values()].slice(0, MAX_VARIABLES);
}
