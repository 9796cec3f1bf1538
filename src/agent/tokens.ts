import type { Image } from "../stores/store.ts";
import type { Answer } from "./answer.ts";
import { sizeOf } from "./picture/size.ts";

/** Claude Code refuses a larger answer from a tool, pictures included. */
const MAX_ANSWER_TOKENS = 25_000;
/** For the JSON around what is fitted, and for the hints that say what was left out. */
const RESERVED_TOKENS = 600;

const PIXELS_PER_TOKEN = 750;
/** The most that a model charges for a picture, which it scales down first. */
const MAX_PICTURE_TOKENS = 4_800;

/** Everyday text costs about one. This is above what characters drawn at random cost, and lets 8,000 of them fit. */
const TOKENS_PER_CJK_CHARACTER = 2.75;
/** English has four, but Finnish or a made-up name has little more than two. */
const LETTERS_PER_TOKEN = 2;

/** Letters and digits with the space before them; kana, Han and Hangul; JSON between two strings; anything else. */
const PIECE = / ?([A-Za-z\d]+)|([\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]+)|("[:,]")|./gsu;
/** As in `basket` or `createdAt`. Ids, hashes and base64 have digits, capitals together, or no end. */
const WORD = /^[A-Z]?[a-z]{1,16}([A-Z][a-z]{2,16}){0,4}$/;
const UNPRONOUNCEABLE = /[^aeiouy]{4}/i;

const isWord = (letters: string) => WORD.test(letters) && !UNPRONOUNCEABLE.test(letters);

/**
 * More tokens than a model is likely to count. Its tokenizer is not public, so whatever is not known to be cheaper
 * costs one for each byte, which none exceeds.
 */
function textTokens(text: string): number {
  let tokens = 0;
  for (const [piece, letters, cjk, joint] of text.matchAll(PIECE)) {
    if (letters) tokens += isWord(letters) ? Math.ceil(letters.length / LETTERS_PER_TOKEN) : piece.length;
    else if (cjk) tokens += cjk.length * TOKENS_PER_CJK_CHARACTER;
    else tokens += joint ? 1 : Buffer.byteLength(piece);
  }
  return Math.ceil(tokens);
}

/** With the comma that follows it in a list. */
export const jsonTokens = (value: unknown) => textTokens(JSON.stringify(value) ?? "") + 1;

function pictureTokens(image: Image): number {
  const size = sizeOf(image);
  return size ? Math.ceil((size.width * size.height) / PIXELS_PER_TOKEN) : MAX_PICTURE_TOKENS;
}

/** The tokens that an answer with these hints and pictures has left for its JSON. */
export function roomBeside({ hints, images = [] }: Omit<Answer, "json">): number {
  const taken = [...hints.map(jsonTokens), ...images.map(pictureTokens)];
  return taken.reduce((room, tokens) => room - tokens, MAX_ANSWER_TOKENS - RESERVED_TOKENS);
}

/** As many of the first items as fit, which may be none. */
export function firstThatFit<T>(items: readonly T[], room: number): T[] {
  let left = room;
  const fitting: T[] = [];
  for (const item of items) {
    left -= jsonTokens(item);
    if (left < 0) break;
    fitting.push(item);
  }
  return fitting;
}
