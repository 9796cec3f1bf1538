import type { Anchor } from "../review/anchor.ts";
import { selectorOf } from "./selector.ts";
import { MAX_QUOTE_CHARS, visibleText } from "./text.ts";

/** A rung cut short would name something else, so one past this length is left out. */
const MAX_RUNG_CHARS = 600;

const ifShortEnough = (rung: string | null) => (rung && rung.length <= MAX_RUNG_CHARS ? rung : undefined);

/** One of the `data-maple-*` attributes that the tagger or the app wrote on an element. */
export const mapleAttribute = (element: Element, name: "key" | "src" | "name" | "use") =>
  ifShortEnough(element.getAttribute(`data-maple-${name}`));

/** A source location without its line and column. */
export const fileOf = (source = "") => source.replace(/(:\d+){1,2}$/, "");

export function withoutBlanks<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as T;
}

/**
 * An anchor with only its rungs: the key, source, component, quote and selector. It has no fingerprint and does not
 * index the page, so it is cheap enough for recorded steps.
 */
export function describeBriefly(element: Element, quoteChars = MAX_QUOTE_CHARS): Anchor {
  const exact = visibleText(element, quoteChars);
  return withoutBlanks({
    key: mapleAttribute(element, "key"),
    source: mapleAttribute(element, "src"),
    component: mapleAttribute(element, "name"),
    quote: exact ? { exact } : undefined,
    selector: ifShortEnough(selectorOf(element)),
  });
}
