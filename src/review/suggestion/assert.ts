import { oneLine } from "../describe.ts";
import { MapleError } from "../error.ts";
import {
  isAllowedValue,
  isTokenName,
  MAX_ELEMENTS,
  MAX_RETYPED_CHARS,
  MAX_VALUE_CHARS,
  PROPERTIES,
} from "./allowed.ts";
import type { StyleChange, Suggestion } from "./schema.ts";

function refusal(problem: string, fix: string): MapleError {
  return new MapleError("bad_suggestion", {
    kind: "invalid",
    problem: `${problem}, so the comment was not saved.`,
    fix,
  });
}

const quoted = (text: string) => JSON.stringify(oneLine(text, 60));

function assertStyle(property: string, { from, to, token }: StyleChange): void {
  if (!PROPERTIES.includes(property)) {
    throw refusal(`A suggestion cannot set ${quoted(property)}`, `Use only these: ${PROPERTIES.join(", ")}.`);
  }
  if (!isAllowedValue(property, to) || from.length > MAX_VALUE_CHARS) {
    const fix = `Give a plain colour, length or keyword of at most ${MAX_VALUE_CHARS} characters, which names no file.`;
    throw refusal(
      `A suggestion cannot set ${property} to ${quoted(to)}`,
      property === "display" ? 'Give "none".' : fix,
    );
  }
  if (token !== undefined && !isTokenName(token)) {
    throw refusal(`${quoted(token)} is not a token's name`, "Give a name such as --space-4, or leave the token out.");
  }
}

/** `hasOwnElement` is false for a comment on the whole page. */
export function assertSuggestions(suggestions: readonly Suggestion[], hasOwnElement: boolean): void {
  const own = suggestions.filter(({ anchor }) => !anchor).length;
  const elements = suggestions.length + (hasOwnElement && own === 0 ? 1 : 0);
  if (elements > MAX_ELEMENTS) {
    throw refusal(`The comment has ${elements} elements, over the limit of ${MAX_ELEMENTS}`, "Split it in two.");
  }
  if (own > 1) throw refusal("Several suggestions have no anchor", "Give the comment's own element one suggestion.");
  if (own && !hasOwnElement) throw refusal("A suggestion has no element", "Give it or the comment an anchor.");
  for (const { text, styles = {} } of suggestions) {
    if (text && Math.max(text.from.length, text.to.length) > MAX_RETYPED_CHARS) {
      throw refusal(`A suggested text is over the limit of ${MAX_RETYPED_CHARS} characters`, "Retype a shorter part.");
    }
    for (const [property, change] of Object.entries(styles)) assertStyle(property, change);
  }
}
