import { isStableId } from "./selector.ts";

/** Tokens are stored as four characters of base 36. */
export const TOKEN_RANGE = 36 ** 4;

/** FNV-1a, continued from `seed`. Fingerprints store its results, so it must never change. */
export function hash(text: string, seed = 0): number {
  let state = 0x811c9dc5 ^ seed;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return (state >>> 0) % TOKEN_RANGE;
}

export const mix = (...tokens: number[]) =>
  tokens.reduce((state, token) => (Math.imul(state ^ token, 0x9e3779b1) >>> 3) % TOKEN_RANGE, 7);

/** Adds to a list what it lacks, up to a length. */
export function gather(into: number[], tokens: number[], limit: number): number[] {
  for (const token of tokens) if (into.length < limit && !into.includes(token)) into.push(token);
  return into;
}

export const MAX_WORDS = 10;

// Chinese and Japanese have no spaces, so each of their characters counts as a word.
export const wordsOf = (text: string) =>
  gather(
    [],
    text
      .slice(0, 200)
      .match(/[\u3040-\u9fff]|[\p{L}\p{N}]+/gu)
      ?.map((word) => hash(word)) ?? [],
    MAX_WORDS,
  );

const NAMING = /^(id|name|for|href|src|alt|title|placeholder|value|d|aria-label|data-test.*)$/;
/** What changes while a page is used or from build to build, and what is read apart. */
const PASSING = /^(class|style|srcset|open|checked|selected|data-(maple-|state|v-)|aria-(?!label$)|_ng)/;

// Signatures and tokens in an address expire and are secret. A short value, as in "?page=2", tells links apart.
const withoutSecrets = (address: string) =>
  address.replace(/\/\/[^/]*@|[?&#][^=&#]*(token|key|secret|sig|auth|pass|code|session|otp)[^&#]*|=[^&#]{16,}/gi, "");

/** The attributes that say which element this is, and those that say what sort it is. */
export function attributesOf(element: Element, hidden: boolean): [names: number[], traits: number[]] {
  const names: number[] = [];
  const traits: number[] = [];
  for (const name of element.getAttributeNames()) {
    if (PASSING.test(name) || (hidden && !/^(type|role|name)$/.test(name))) continue;
    const value = element.getAttribute(name)?.slice(0, 300) ?? "";
    if (/^(id|for)$/.test(name) && !isStableId(value)) continue;
    // React mirrors what is typed into the attribute.
    if (name === "value" && !/^(submit|button|reset|radio|checkbox)$/.test((element as HTMLInputElement).type))
      continue;
    if (NAMING.test(name) && value.length > 1) gather(names, [hash(withoutSecrets(value))], 5);
    else gather(traits, [hash(`${name}=${withoutSecrets(value)}`)], 5);
  }
  return [names, traits];
}
