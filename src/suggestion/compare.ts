import { isPrivate } from "../anchor/private.ts";
import { excerpt, MAX_QUOTE_CHARS, squash, tidy } from "../anchor/text.ts";
import type { Anchor } from "../review/anchor.ts";
import { REDACTED } from "../review/secrets/mask.ts";
import { isAllowed, MAX_RETYPED_CHARS } from "../review/suggestion/allowed.ts";
import type { Suggestion, SuggestionMiss, TextChange } from "../review/suggestion/schema.ts";
import { spelled } from "./colour.ts";
import { valueInWords } from "./in-words.ts";
import { appliedAs, restyle } from "./restyle.ts";
import { isSameValue } from "./same-value.ts";
import { wordsOf } from "./words.ts";

type Miss = Pick<SuggestionMiss, "property" | "wanted" | "now" | "token">;

const LETTER = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]`;

/** Words that were withheld stand for any. */
const patternOf = (words: string) =>
  tidy(words)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replaceAll(REDACTED, ".+?");

/** Whether the words stand in a text, and not as the start or the end of a longer word. */
const asPart = (words: string) => new RegExp(`(?<!${LETTER})${patternOf(words)}(?!${LETTER})`, "u");

/** Whether the reviewer retyped all of the element's words. Its quote has only the first of many. */
function isWhole({ quote, selection }: Anchor, from: string): boolean {
  if (selection) return false;
  const quoted = squash(quote?.exact);
  const isCut = (quote?.exact.length ?? 0) >= MAX_QUOTE_CHARS - 1;
  return !quoted || quoted === squash(from) || (isCut && squash(from).startsWith(quoted));
}

function textMiss(element: Element, anchor: Anchor, { from, to }: TextChange): Miss[] {
  const now = wordsOf(element);
  const keepsOld = asPart(from).test(now) && !asPart(from).test(to);
  const isMet = isWhole(anchor, from)
    ? new RegExp(`^${patternOf(to)}$`, "u").test(now)
    : !keepsOld && (!tidy(to) || asPart(to).test(now));
  if (isMet) return [];
  // The page's words would give away what was withheld.
  const shown = (from + to).includes(REDACTED) ? "other words" : excerpt(now, MAX_RETYPED_CHARS);
  return [{ property: "text", wanted: to, now: shown }];
}

/** A value that the browser cannot use leaves the style as it is, which must not pass for a match. */
function isUsable(style: CSSStyleDeclaration, property: string, value: string): boolean {
  const variables = [...value.matchAll(/var\(\s*(--[\w-]+)\s*\)/g)].map(([, name = ""]) => name);
  return (
    isAllowed(property, value) &&
    CSS.supports(appliedAs(property), value) &&
    variables.every((name) => style.getPropertyValue(name))
  );
}

/** The browser works out what each suggested value comes to on this very element, so `1rem` meets `16px`. */
function styleMisses(element: Element, styles: NonNullable<Suggestion["styles"]>): Miss[] {
  const style = getComputedStyle(element);
  const unstyle = restyle(element, styles);
  const wanted = Object.keys(styles).map((property) => style.getPropertyValue(appliedAs(property)));
  unstyle();
  return Object.entries(styles).flatMap(([property, { to, token }], at) => {
    const isWanted = (value: string) =>
      isSameValue(appliedAs(property), value, wanted[at] as string, style.direction === "rtl");
    const now = valueInWords(element, appliedAs(property), isWanted);
    const isMet = isUsable(style, property, to) && isWanted(now);
    return isMet ? [] : { property, wanted: to, now: spelled(now), ...(token && { token }) };
  });
}

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) || [...element.children].some(isShown);

/** How an element differs from what was suggested for it. `element` is undefined if the page does not have it. */
export function missesOf(element: Element | undefined, anchor: Anchor, { text, styles = {} }: Suggestion): Miss[] {
  const isThere = element && isShown(element);
  if (styles.display)
    return isThere ? [{ property: "display", wanted: "none", now: getComputedStyle(element).display }] : [];
  // An element whose words were all to go may have gone with them.
  if (!isThere && text?.to === "" && isWhole(anchor, text.from)) return [];
  if (!isThere || isPrivate(element)) return [{ property: "element", wanted: "shown", now: "not found" }];
  return [...(text ? textMiss(element, anchor, text) : []), ...styleMisses(element, styles)];
}
