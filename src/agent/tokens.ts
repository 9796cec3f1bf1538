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

/** A character of everyday text costs about one token. This covers random ones too, and still lets 8,000 fit. */
const TOKENS_PER_CJK_CHARACTER = 2.75;
/** English has four letters to a token, but Finnish or a made-up name has little more than two. */
const LETTERS_PER_TOKEN = 2;

const LETTERS_AND_DIGITS = / ?([A-Za-z\d]+)/.source;
const KANA_HAN_OR_HANGUL = /([\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]+)/.source;
const BETWEEN_JSON_STRINGS = /("[:,]")/.source;
/** A run that is priced as a whole, or else any one character. */
const PIECE = new RegExp(`${LETTERS_AND_DIGITS}|${KANA_HAN_OR_HANGUL}|${BETWEEN_JSON_STRINGS}|.`, "gsu");
/** Matches `basket` and `createdAt`, but not ids, hashes or base64, which have digits, adjacent capitals or long runs. */
const WORD = /^[A-Z]?[a-z]{1,16}([A-Z][a-z]{2,16}){0,4}$/;
const UNPRONOUNCEABLE = /[^aeiouy]{4}/i;

const isWord = (letters: string) => WORD.test(letters) && !UNPRONOUNCEABLE.test(letters);

/**
 * More tokens than a model is likely to count. Its tokenizer is not public, so whatever is not known to be cheaper
 * costs one token for each byte, which is the most that any tokenizer charges.
 */
function textTokens(text: string): number {
  let tokens = 0;
  for (const [piece, letters, cjk, joint] of text.matchAll(PIECE)) {
    if (letters) tokens += isWord(letters) ? Math.ceil(letters.length / LETTERS_PER_TOKEN) : piece.length;
    else if (cjk) tokens += cjk.length * TOKENS_PER_CJK_CHARACTER;
    else if (joint) tokens += 1;
    else tokens += Buffer.byteLength(piece);
  }
  return Math.ceil(tokens);
}

/** The tokens of a value's JSON, with the comma that follows it in a list. */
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
