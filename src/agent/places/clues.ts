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
const MAX_CLUE_CHARS = 80;

/** Runs of words, longest first. Numbers are mostly filled in at run time, and quotes and `&` are often escaped. */
function phrasesOf(text: string): string[] {
  const runs = text.split(/[^\p{L}\p{M} -]+/u).map((run) => run.trim());
  return runs.filter((run) => run.length >= 3).sort((a, b) => b.length - a.length);
}

/** A formatter breaks long text across lines, so a few words at either end are likelier to be on one. */
function endsOf(phrase = ""): string[] {
  const words = phrase.split(" ");
  return words.length > 3 ? [words.slice(0, 3).join(" "), words.slice(-3).join(" ")] : [];
}

export function cluesOf({ key, component, quote, selector = "" }: Anchor): SourceClue[] {
  const exact = quote?.exact.replace(/\s+/g, " ").trim() ?? "";
  const phrases = phrasesOf(exact).slice(0, 2);
  const own = selector.split(/\s*>\s*/).at(-1) ?? "";
  const names = (from: string, pattern: RegExp) => [...from.matchAll(pattern)].map((match) => match[1]);
  const named = /(?:#|=["'])([\w -]{3,})/g;
  const neighbours = [quote?.prefix, quote?.suffix].map((text = "") => phrasesOf(text)[0]);
  const weighted: [number, SourceClue["kind"], (string | undefined)[]][] = [
    [4, "words", [exact]],
    [4, "mark", [key, ...names(own, named)]],
    [2, "words", [...phrases, ...endsOf(phrases[0])]],
    [2, "mark", names(own, /\.([a-z][\w-]{2,})/gi)],
    [1, "around", [component, ...names(selector, named), ...neighbours]],
  ];
  const clues = weighted.flatMap(([weight, kind, texts]) =>
    texts.flatMap((text) => (text && text.length >= 2 && text.length <= MAX_CLUE_CHARS ? { text, weight, kind } : [])),
  );
  return clues.filter(({ text }, index) => clues.findIndex((clue) => clue.text === text) === index).slice(0, MAX_CLUES);
}
