const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;
const HAN_OR_KANA = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** One character of Chinese or Japanese says as much as two or three letters. */
const EXTRA_WEIGHT_OF_HAN_OR_KANA = 1.5;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** How much a text says, counted in letters. */
export const weightOf = (text: string) =>
  count(text, LETTER_OR_DIGIT) + EXTRA_WEIGHT_OF_HAN_OR_KANA * count(text, HAN_OR_KANA);
