import type { CommentContext, Rule } from "../../review/context.ts";
import type { Scrub } from "../scrub.ts";
import { declarationsOf } from "./declarations.ts";
import { type MatchedRule, matchingRules } from "./matching.ts";
import { variablesOf } from "./variables.ts";

/** A page cannot tell the project's rules from a library's, so it sends enough of both. */
const MAX_RULES_JSON_CHARS = 2_200;
const MAX_SELECTOR_CHARS = 200;
const MAX_PROPERTIES = 8;
/** Text in a `<span>` in a button has the button's colour. Further up, a rule is about the page. */
const MAX_DISTANCE = 3;
const INHERITED = /^(color|fill|stroke|font|line-height|text-align|text-transform|letter-spacing)/;
const UNSEEN = /^(cursor|transition|animation|user-select|pointer-events|will-change|box-sizing|scroll|touch)/;
const VENDOR_PREFIX = /^-[a-z]/;
/** A selector of a reset, such as `*`, `body` or `::before`. */
const FOR_EVERYTHING = /^(\*|html|body|:root|:host)?(::?[\w-]+)?$/;

/** Utilities are not listed, so a layered reset that loses to one would pass for the rule that sets the property. */
function losesToUtility(match: MatchedRule, name: string, matches: MatchedRule[]): boolean {
  return (
    match.isLayered &&
    !match.style.getPropertyPriority(name) &&
    matches.some(
      ({ isGenerated, distance, isForPart, isForHover, style }) =>
        isGenerated &&
        distance <= match.distance &&
        !isForPart &&
        !match.isForPart &&
        !isForHover &&
        style.getPropertyValue(name),
    )
  );
}

function ruleOf(match: MatchedRule, isInDrawing: boolean, matches: MatchedRule[]): Rule | undefined {
  const { selector, style, condition, distance } = match;
  const names = declarationsOf(style)
    .map(({ property }) => property)
    .filter((name) => !losesToUtility(match, name, matches));
  const properties = names.filter((name) => distance === 0 || isInDrawing || INHERITED.test(name));
  if (properties.every((name) => UNSEEN.test(name) || VENDOR_PREFIX.test(name))) return undefined;
  return {
    selector,
    sets: properties.slice(0, MAX_PROPERTIES).join(" "),
    condition,
    inherited: distance > 0 || undefined,
  };
}

/** The rules that style an element, strongest first, and the custom properties behind them. No value of a rule is kept. */
export function rulesOf(element: Element, scrub: Scrub): Pick<CommentContext, "rules" | "variables"> {
  const matches = matchingRules(element);
  // A click on an icon lands on a path, which is styled through the `<svg>` around it.
  let levelsInDrawing = 0;
  for (let at = element; at.parentElement?.closest("svg"); at = at.parentElement) levelsInDrawing++;
  const rules = matches
    .filter(({ selector, distance, isGenerated }) => {
      const isAboutIt =
        distance <= MAX_DISTANCE + levelsInDrawing &&
        (!FOR_EVERYTHING.test(selector) || selector === element.localName);
      const isSafe = !selector.includes("=") || scrub(selector) === selector;
      return isAboutIt && !isGenerated && selector.length <= MAX_SELECTOR_CHARS && isSafe;
    })
    .flatMap((match) => ruleOf(match, match.distance <= levelsInDrawing, matches) ?? []);
  let room = MAX_RULES_JSON_CHARS;
  const fitting = rules.filter((rule) => {
    room -= JSON.stringify(rule).length;
    return room >= 0;
  });
  const variables = variablesOf(element, matches).map((variable) => ({ ...variable, value: scrub(variable.value) }));
  return { rules: fitting, variables };
}
