import { fieldMemory } from "../anchor/field-memory.ts";
import { isMarkedPrivate } from "../anchor/marked-private.ts";
import { hash } from "../anchor/tokens.ts";
import { recall, remember } from "../mock/tab-storage.ts";

// A form may load a new page that repeats what was typed. So the tab keeps a short hash of each word, which is enough to
// recognise the word there. The launcher runs this, and cannot afford to judge which fields are secret.

export const TYPED_KEY = "maple:typed";
/** About 13,000 words. The app shares the tab's storage. */
const MAX_KEPT_CHARS = 100_000;
/** Scripts from Latin to Greek Extended put spaces between words. In the others, each character counts as one. */
const WORD = /[\da-z\u00c0-\u1fff]+|\p{L}/gu;
const NOT_TYPED = "select,[type=checkbox],[type=radio]";

export const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Digits are blanked three at a time, since a card number or a code could be worked out from its hashes. */
export const tokenFor = (word: string) => hash(word.replace(/\d{3}/g, "000"));

/** Each field of this page that was typed into, with all that it has held. Passwords are left out. */
export const typedFields = () =>
  [...fieldMemory()].filter(
    ([field, { names }]) => !(names.has("password") || field.matches(NOT_TYPED) || isMarkedPrivate(field)),
  );

/** Commas separate a value's tokens, and spaces the values. */
export function keepTypedTokens(): void {
  const values = typedFields().flatMap(([, { values }]) => values.map((value) => wordsIn(value).map(tokenFor)));
  if (values.length) remember(TYPED_KEY, [recall(TYPED_KEY), ...values].join(" ").slice(-MAX_KEPT_CHARS));
}
