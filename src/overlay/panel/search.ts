import type { Comment } from "../../review/comment.ts";
import { sourceOf } from "../../review/describe.ts";
import { folded } from "../../review/folded.ts";
import { statusChangesOf } from "../../review/history.ts";
import { nameOf } from "../pick/target.ts";
import { pageOf } from "../state/page.ts";

const NUMBER_WORD = /^#\d+$/;
/** An id is random, so a shorter word would be found in one by chance. */
const MIN_ID_CHARS = 6;

const texts = new WeakMap<Comment, string>();

function textOf(comment: Comment): string {
  const { number, anchor, context, replies = [] } = comment;
  const parts = () => [
    `#${number}`,
    ...[comment, ...replies].flatMap(({ author, body }) => [author?.agent ? "Agent" : author?.name, body]),
    ...statusChangesOf(comment).map(({ note }) => note),
    nameOf(anchor),
    anchor?.component,
    anchor?.place?.name,
    sourceOf(anchor),
    anchor?.quote?.exact,
    pageOf(context),
    context?.app,
  ];
  const text = texts.get(comment) ?? folded(parts().join("\n"));
  texts.set(comment, text);
  return text;
}

function hasWord(comment: Comment, word: string): boolean {
  if (NUMBER_WORD.test(word)) return new RegExp(`${word}(?!\\d)`).test(textOf(comment));
  const id = comment.id.toLowerCase();
  // The word may be a link to the comment, or the id in brackets as an agent writes it.
  const isId = word.split(/[^\w-]/).includes(id) || (word.length >= MIN_ID_CHARS && id.includes(word));
  return isId || textOf(comment).includes(word);
}

/** The comments that have every word of the query. */
export function search(comments: Comment[], query: string): Comment[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return comments.filter((comment) => words.every((word) => hasWord(comment, word)));
}
