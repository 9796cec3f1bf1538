import type { Anchor } from "../review/anchor.ts";
import { shortTextOf } from "./fingerprint.ts";
import { readFingerprint } from "./read-fingerprint.ts";
import { numbersIn } from "./record.ts";
import { writeFingerprint } from "./stored-fingerprint.ts";
import { hash, wordsOf } from "./tokens.ts";

/** A fingerprint has the hashes of whole runs of text. A name is in a run of at most this many words. */
const MAX_RUN_WORDS = 8;

/** The tokens that a fingerprint would have for these words, alone or following one another. */
function tokensFor(words: readonly string[]): Set<number> {
  const lower = words.flatMap((word) => word.toLowerCase().split(/\s+/));
  const tokens = lower.flatMap((word, at) => {
    const following = lower.slice(at, at + MAX_RUN_WORDS);
    return [
      ...wordsOf(word),
      ...numbersIn(word),
      ...following.map((_, last) => hash(following.slice(0, last + 1).join(""))),
    ];
  });
  return new Set(tokens);
}

/** An anchor without the hashes by which a guess at one of the words could be confirmed. */
export function forgetWords(anchor: Anchor, words: readonly string[]): Anchor {
  const { fingerprint: stored, ...rungs } = anchor;
  const fingerprint = readFingerprint(stored);
  if (!fingerprint) return anchor;
  const tokens = tokensFor(words);
  const [own, link = []] = fingerprint.row;
  const knows = (marks: number[]) => marks.some((token) => tokens.has(token));
  const rowWords = own?.filter((token) => !tokens.has(token));
  // Facets are mixed into one another, so one that has a word cannot be taken out alone.
  if (Object.values(fingerprint.facets).some(knows)) return { ...rungs, ...(rowWords && { rowWords }) };
  const wording = fingerprint.wording.filter((token) => !tokens.has(token));
  const shortened = [...tokens].map((token) => shortTextOf({ text: [token] }));
  const texts = fingerprint.texts.filter((text) => !shortened.includes(text));
  // With only some of its marks, the same record would pass for another.
  const record = Object.values(fingerprint.record).some(knows)
    ? { titles: [], texts: [], numbers: [] }
    : fingerprint.record;
  const rows = fingerprint.rows.map((names) => (knows(names) ? [] : names));
  const row = rowWords ? [rowWords, knows(link) ? [] : link] : [];
  return { ...rungs, fingerprint: writeFingerprint({ ...fingerprint, wording, texts, record, rows, row }) };
}
