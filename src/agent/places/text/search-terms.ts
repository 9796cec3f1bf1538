import { weightOf } from "./weight.ts";

const MIN_TERM_WEIGHT = 3;
/** A text with no word that is long enough is searched for whole, if it has this much. */
const MIN_TEXT_WEIGHT = 2;
const FIRST_TERMS = 2;
const LONGEST_TERMS = 4;

/** Chinese and Japanese have no spaces around what is filled in, so a long run of either is searched for in pairs. */
function piecesOf(word: string): string[] {
  const hasHanOrKana = weightOf(word) > word.length;
  if (!hasHanOrKana || word.length < 4) return [word];
  return [word.slice(0, 2), word.slice(-2), word.slice(2, 4)];
}

const escapedToAscii = (term: string) =>
  term.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** What to search for, so that a line which has only some of the words is found too. */
export function searchTerms(shown: string): string[] {
  const words = shown.match(/[\p{L}\p{M}]+/gu) ?? [];
  const telling = [...new Set(words.flatMap(piecesOf))].filter((piece) => weightOf(piece) >= MIN_TERM_WEIGHT);
  if (telling.length === 0) return weightOf(shown) >= MIN_TEXT_WEIGHT ? [shown] : [];
  const longest = telling.toSorted((a, b) => b.length - a.length).slice(0, LONGEST_TERMS);
  const terms = [...telling.slice(0, FIRST_TERMS), ...longest, ...telling.slice(-1)];
  // Some tools save a catalogue with everything but ASCII escaped.
  return [...new Set([...terms, ...terms.map(escapedToAscii)])];
}
