// Stored fingerprints hold the results of `hash` and `mix`, so neither may ever change.

/** Tokens are stored as four characters of base 36. */
export const TOKEN_RANGE = 36 ** 4;

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;
const GOLDEN_RATIO_PRIME = 0x9e3779b1;
const MIX_SEED = 7;
/** The lowest bits of a product are the least mixed, so `mix` drops them. */
const WEAK_BITS = 3;

/** The token for a text, by 32-bit FNV-1a. */
export function hash(text: string): number {
  let state = FNV_OFFSET_BASIS;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), FNV_PRIME);
  const unsigned = state >>> 0;
  return unsigned % TOKEN_RANGE;
}

/** Goes on mixing where `mix` left off. Unlike spreading several lists into one call, this makes no garbage. */
export function mixInto(mixed: number, tokens: number[]): number {
  let state = mixed;
  for (const token of tokens) state = (Math.imul(state ^ token, GOLDEN_RATIO_PRIME) >>> WEAK_BITS) % TOKEN_RANGE;
  return state;
}

/** One token for a sequence of tokens, by multiplicative hashing. */
export const mix = (...tokens: number[]) => mixInto(MIX_SEED, tokens);

/** Adds the tokens that a list does not have yet, until it is `limit` long. */
export function addDistinct(list: number[], tokens: number[], limit: number): number[] {
  for (const token of tokens) {
    if (list.length < limit && !list.includes(token)) list.push(token);
  }
  return list;
}

export const MAX_WORDS = 10;
const MAX_SPLIT_CHARS = 200;
// Chinese and Japanese have no spaces, so each of their characters counts as a word.
const WORD = /[\u3040-\u9fff]|[\p{L}\p{N}]+/gu;

/** The tokens for the first words of a text. */
export function wordsOf(text: string): number[] {
  const words = text.slice(0, MAX_SPLIT_CHARS).match(WORD) ?? [];
  return addDistinct([], words.map(hash), MAX_WORDS);
}
