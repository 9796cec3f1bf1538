import { readable } from "../anchor/text.ts";
import { type CommentFindings, decoded } from "../review/withhold.ts";
import { tokenFor, wordsIn } from "./typed-tokens.ts";

/** Stands for a word that the page does not repeat, so that the rest of a sentence is not taken for all of it. */
const UNKNOWN_WORD = "xxxx";
const SPACE_IN_UNSPACED = /(?<=[\u3040-\ud7af]) (?=[\u3040-\ud7af])/g;

/** The words of a comment's findings, and of the page, since a fingerprint has hashes of the element's neighbours. */
function wordsAround({ anchor, context }: CommentFindings): Set<string> {
  const texts: string[] = [];
  JSON.stringify([context?.url, context, anchor], (_, value) => {
    if (typeof value === "string") texts.push(decoded(value));
    return value;
  });
  const onPage = [...readable(document.body)].map((piece) => (piece === " " ? piece : piece.data)).join("");
  return new Set([...texts, onPage].flatMap(wordsIn));
}

/** What was typed on earlier pages, as far as a comment or this page repeats it. */
export function recogniseTyped(keptTokens: string, findings: CommentFindings): string[] {
  if (!keptTokens) return [];
  const wordsByToken = new Map<string, string[]>();
  for (const word of wordsAround(findings)) {
    const token = `${tokenFor(word)}`;
    wordsByToken.set(token, [...(wordsByToken.get(token) ?? []), word]);
  }
  return keptTokens.split(" ").flatMap((value) => {
    const matches = value.split(",").map((token) => wordsByToken.get(token) ?? []);
    // Several numbers can have one token, and any of them may be the one that was typed.
    const length = Math.max(...matches.map((words) => words.length));
    const reading = (nth: number) => matches.map((words) => words[nth] ?? words[0] ?? UNKNOWN_WORD).join(" ");
    return Array.from({ length }, (_, nth) => reading(nth).replace(SPACE_IN_UNSPACED, ""));
  });
}
