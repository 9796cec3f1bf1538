import type { Anchor } from "../../review/anchor.ts";

/** Text that may stand in the source of an element, and how much finding it means. */
export interface SourceClue {
  text: string;
  weight: number;
  /**
   * `words` and `mark` are the element's own text, and its id or class. What is `around` it, such as an ancestor's id,
   * can only support a line that has one of those.
   */
  kind: "words" | "mark" | "around";
}

const MAX_CLUES = 10;
const MIN_CLUE_CHARS = 2;
const MAX_CLUE_CHARS = 80;
const MIN_PHRASE_CHARS = 3;
const MAX_PHRASES = 2;
const WORDS_AT_AN_END = 3;

/** `whole` is for all of an element's text or an id, `part` for a phrase or a class, and `support` for what is around. */
export const CLUE_WEIGHTS = { whole: 4, part: 2, support: 1 };

const BETWEEN_PHRASES = /[^\p{L}\p{M} -]+/u;
const ID_OR_ATTRIBUTE_VALUE = /(?:#|=["'])([\w -]{3,})/g;
const CLASS_NAME = /\.([a-z][\w-]{2,})/gi;

/** Runs of words, longest first. Numbers are mostly filled in at run time, and quotes and `&` are often escaped. */
function phrasesOf(text: string): string[] {
  const runs = text.split(BETWEEN_PHRASES).map((run) => run.trim());
  return runs.filter((run) => run.length >= MIN_PHRASE_CHARS).sort((a, b) => b.length - a.length);
}

/** A formatter breaks long text across lines, so a few words at either end are likelier to be on one. */
function endsOf(phrase = ""): string[] {
  const words = phrase.split(" ");
  if (words.length <= WORDS_AT_AN_END) return [];
  return [words.slice(0, WORDS_AT_AN_END).join(" "), words.slice(-WORDS_AT_AN_END).join(" ")];
}

const namesIn = (selector: string, pattern: RegExp) => [...selector.matchAll(pattern)].map((match) => match[1]);

function asClues(kind: SourceClue["kind"], weight: number, texts: (string | undefined)[]): SourceClue[] {
  return texts
    .filter((text) => text !== undefined)
    .filter((text) => text.length >= MIN_CLUE_CHARS && text.length <= MAX_CLUE_CHARS)
    .map((text) => ({ text, weight, kind }));
}

export function cluesOf({ key, component, quote, selector = "" }: Anchor): SourceClue[] {
  const exact = quote?.exact.replace(/\s+/g, " ").trim() ?? "";
  const phrases = phrasesOf(exact).slice(0, MAX_PHRASES);
  const ownSelector = selector.split(/\s*>\s*/).at(-1) ?? "";
  const neighbours = [quote?.prefix, quote?.suffix].map((text = "") => phrasesOf(text)[0]);
  const clues = [
    ...asClues("words", CLUE_WEIGHTS.whole, [exact]),
    ...asClues("mark", CLUE_WEIGHTS.whole, [key, ...namesIn(ownSelector, ID_OR_ATTRIBUTE_VALUE)]),
    ...asClues("words", CLUE_WEIGHTS.part, [...phrases, ...endsOf(phrases[0])]),
    ...asClues("mark", CLUE_WEIGHTS.part, namesIn(ownSelector, CLASS_NAME)),
    ...asClues("around", CLUE_WEIGHTS.support, [component, ...namesIn(selector, ID_OR_ATTRIBUTE_VALUE), ...neighbours]),
  ];
  return clues.filter(({ text }, index) => clues.findIndex((clue) => clue.text === text) === index).slice(0, MAX_CLUES);
}
