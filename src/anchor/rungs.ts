import type { Anchor } from "../review/anchor.ts";
import { selectorOf } from "./selector.ts";
import { MAX_QUOTE_CHARS, visibleText } from "./text.ts";

/** A rung cut short would name something else, so one past this length is left out. */
const MAX_RUNG_CHARS = 600;

const whole = (rung: string | null) => (rung && rung.length <= MAX_RUNG_CHARS ? rung : undefined);

export const mark = (element: Element, name: "key" | "src" | "name") =>
  whole(element.getAttribute(`data-maple-${name}`));

export const fileOf = (source = "") => source.replace(/(:\d+){1,2}$/, "");

export function withoutBlanks<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as T;
}

/**
 * The exact rungs alone. It does not index the page, so it suits recorded steps, which are described on every click.
 */
export function describeBriefly(element: Element, quoteChars = MAX_QUOTE_CHARS): Anchor {
  const exact = visibleText(element, quoteChars);
  return withoutBlanks({
    key: mark(element, "key"),
    source: mark(element, "src"),
    component: mark(element, "name"),
    quote: exact ? { exact } : undefined,
    selector: whole(selectorOf(element)),
  });
}
