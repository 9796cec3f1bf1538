import type { Comment } from "../../../review/comment.ts";
import { folded } from "../../../review/folded.ts";
import { statusChangesOf } from "../../../review/history.ts";
import { numberIn } from "../../../review/numbers.ts";
import { suggestedBeside } from "../../../review/suggestion/wording.ts";
import { pageNameOf, placeOf } from "./whereabouts.ts";

function textOf(comment: Comment): string {
  const { anchor, context, replies = [] } = comment;
  const words = [comment, ...replies].flatMap(({ author, body }) => [author?.agent && "Agent", author?.name, body]);
  const notes = statusChangesOf(comment).map(({ note }) => note);
  const element = [anchor?.component, anchor?.place?.name, anchor?.quote?.exact];
  const whereabouts = [placeOf(comment), pageNameOf(comment), context?.app];
  return folded([...words, ...notes, suggestedBeside(comment), ...element, ...whereabouts].filter(Boolean).join("\n"));
}

/** Each word, or a phrase in quotes. */
const termsOf = (search: string) => [...search.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);

/**
 * Tests a comment for every word of a search. "#12" and "12" are comment 12, and are also found among the words, as in
 * "order #12". A word may also be a comment's id, or a link to it.
 */
export function matcherFor(search: string): (comment: Comment) => boolean {
  const tests = [...new Set(termsOf(folded(search)))].map((word) => {
    const number = numberIn(word);
    const asWhole = number && word.startsWith("#") ? new RegExp(`${word}(?!\\d)`) : undefined;
    const ids = word.split(/[^\w-]/);
    return (comment: Comment, text: string) =>
      (number !== undefined && comment.number === number) ||
      ids.includes(comment.id.toLowerCase()) ||
      (asWhole ? asWhole.test(text) : text.includes(word));
  });
  if (tests.length === 0) return () => true;
  return (comment) => {
    const text = textOf(comment);
    return tests.every((test) => test(comment, text));
  };
}
