import type { Comment } from "../review/comment.ts";
import type { Rule } from "../review/context.ts";
import { oneLine } from "../review/describe.ts";
import { suggestsChange } from "../review/suggestion/changes.ts";
import type { Suggestion, SuggestionCheck } from "../review/suggestion/schema.ts";
import { describeMisses, differs } from "../review/suggestion/wording.ts";
import { type PlacesInCode, placesIn } from "./places/places.ts";

/** Where the fix goes for an element that a comment has beside its own. */
export type OtherElement = { suggestion: number } & Pick<
  PlacesInCode,
  "code" | "usedAt" | "textFrom" | "stylesFrom" | "guesses"
>;

/** `padding` for `padding-left`, and `gap` for `row-gap`. */
const familyOf = (property: string) =>
  property.replace(/^(row|column)-/, "").replace(/^(padding|margin|background)-.*/, "$1");

/** The rules that set what is to change come first, since only a few are looked up. */
function mostRelevantFirst(rules: Rule[] | undefined, { styles = {} }: Suggestion): Rule[] | undefined {
  const wanted = Object.keys(styles).map(familyOf);
  const isRelevant = ({ sets }: Rule) => Number(sets.split(" ").some((name) => wanted.includes(familyOf(name))));
  return rules?.toSorted((a, b) => isRelevant(b) - isRelevant(a));
}

/** A comment as the search for its own element's places should see it. */
export function aboutOwnElement(comment: Comment): Comment {
  const own = comment.suggestions?.find(({ anchor }) => !anchor);
  if (!own) return comment;
  return { ...comment, context: { ...comment.context, rules: mostRelevantFirst(comment.context?.rules, own) } };
}

export async function otherElementsIn(root: string, comment: Comment): Promise<OtherElement[] | undefined> {
  const { url, locale, app } = comment.context ?? {};
  const elements: OtherElement[] = [];
  // One at a time, since each starts several searches of the checkout.
  for (const [index, suggestion] of comment.suggestions?.entries() ?? []) {
    const { anchor, rules } = suggestion;
    if (!anchor) continue;
    const context = { url, locale, app, rules: mostRelevantFirst(rules, suggestion) };
    const { code, usedAt, textFrom, stylesFrom, guesses } = (await placesIn(root, { ...comment, anchor, context }))
      .json;
    elements.push({ suggestion: index, code, usedAt, textFrom, stylesFrom, guesses });
  }
  return elements.length > 0 ? elements : undefined;
}

export function suggestionHints(comment: Comment, canView: boolean): string[] {
  if (!suggestsChange(comment)) return [];
  const check = canView ? " view_comment says whether the page matches." : "";
  return [
    `comment.suggestions has the exact changes that the reviewer tried on the page. One with no anchor is for the comment's own element. Use the token where one is named.${check}`,
  ];
}

export function missHints(comment: Comment, check: SuggestionCheck | undefined): string[] {
  if (!check || check.met) return [];
  const misses = oneLine(describeMisses(comment, check).join(" "), 600);
  if (!differs(check)) return [`Not all of the suggestion could be checked, so check that part in the code. ${misses}`];
  return [
    `The page differs from the suggestion, and a resolve shows the reviewer that. ${misses} If that is meant, say why in the note.`,
  ];
}
