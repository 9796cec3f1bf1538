import type { Comment } from "../comment.ts";
import { shorten } from "../shorten.ts";
import { isChange } from "./changes.ts";
import { nameOfElement, nameOfProperty, quoted, styleLines } from "./names.ts";
import type { Suggestion, SuggestionCheck, SuggestionMiss } from "./schema.ts";

type Suggesting = Pick<Comment, "anchor" | "suggestions">;

/** Well within a comment's limit, and the exact values are stored beside it. */
const MAX_SENTENCE_CHARS = 2_000;

const withToken = (value: string, token: string | undefined) => (token ? `${value} (${token})` : value);

function sentencesFor({ text, styles }: Suggestion, subject: string): string[] {
  const lines = styleLines(styles);
  const changes = lines
    .filter(({ name }) => name !== "display")
    .map(({ name, from, to, token }) => `the ${name} from ${from} to ${withToken(to, token)}`);
  return [
    text && (text.to ? `Change ${quoted(text.from)} to ${quoted(text.to)}.` : `Remove the words ${quoted(text.from)}.`),
    changes.length > 0 && `On ${subject}, change ${changes.join(", and ")}.`,
    changes.length < lines.length && `Hide ${subject}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** All that a comment suggests, in plain sentences. It is empty if the comment suggests nothing. */
export function describeSuggestions({ anchor, suggestions = [] }: Suggesting): string {
  const sentences = suggestions.flatMap((each) => sentencesFor(each, nameOfElement(each.anchor ?? anchor)));
  return shorten(sentences.join(" "), MAX_SENTENCE_CHARS);
}

/** The sentences to show beside a comment's body, unless they are that body. */
export function suggestedBeside(comment: Comment): string {
  const sentences = describeSuggestions(comment);
  return sentences === comment.body ? "" : sentences;
}

function describeMiss({ property, wanted, now, token }: SuggestionMiss): string {
  if (property === "page") return "The replay did not reach it.";
  if (property === "element") return "It is not on the page.";
  if (property === "display") return "It is still shown.";
  if (property === "text") return `It reads ${quoted(now)}, not ${quoted(wanted)}.`;
  return `The ${nameOfProperty(property)} is ${now}, not ${withToken(wanted, token)}.`;
}

/** A sentence for each way in which a page differs from a comment's suggestions. */
export function describeMisses({ anchor, suggestions = [] }: Suggesting, { misses, more }: SuggestionCheck): string[] {
  const isOne = suggestions.filter(isChange).every((each) => !each.anchor);
  const sentences = misses.map((miss) => {
    const subject = nameOfElement(suggestions[miss.suggestion]?.anchor ?? anchor);
    return isOne ? describeMiss(miss) : `${subject}: ${describeMiss(miss)}`;
  });
  return more ? [...sentences, `There are ${more} more differences.`] : sentences;
}

/** Whether anything was seen to differ. An element that was not reached may be right or wrong. */
export const differs = ({ misses, more }: SuggestionCheck) =>
  !!more || misses.some(({ property }) => property !== "page");

export function headOfVerdict(check: SuggestionCheck, whose: "your" | "the"): string {
  if (check.met) return `Matches ${whose} suggestion`;
  return differs(check) ? `Differs from ${whose} suggestion` : `Not all of ${whose} suggestion could be checked`;
}

/** The verdict on an attempt at a fix, as one paragraph. */
export const describeCheck = (comment: Suggesting, check: SuggestionCheck) =>
  [`${headOfVerdict(check, "the")}.`, ...describeMisses(comment, check)].join(" ");
