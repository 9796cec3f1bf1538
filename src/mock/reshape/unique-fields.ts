import { snakeCase } from "./data.ts";
import { isEmail, isProse, lastWordOf, namesEnumeration, namesProse } from "./prose.ts";
import { countVariant, dateVariant, idVariant, timeOf, type Variant, wordsVariant } from "./variants.ts";

/** The last word of a key whose value tells items apart. */
const KEY_WORDS = [
  "key",
  "slug",
  "sku",
  "code",
  "number",
  "no",
  "ref",
  "reference",
  "handle",
  "username",
  "login",
  "token",
  "hash",
  "sha",
  "phone",
  "isbn",
  "ean",
  "barcode",
  "serial",
];
const COUNT_WORDS = ["index", "position", "rank", "order", "sequence", "seq", "year"];
const TIME_WORDS = ["at", "time", "date", "timestamp"];
/** A numeric time from 2001 on is at least this in seconds, and a thousand times as much in milliseconds. */
const RECENT_SECONDS = 1e9;
/** In a shorter list, the values of an enumeration are often all different by chance. */
const MIN_ITEMS_TO_RULE_OUT_ENUMERATION = 5;
/** Amounts, times of day, written dates, JSON and markup, which a page parses and would fail on with an addition. */
const PARSED_FORMS = [
  /^\P{L}*$/u,
  /^\w{3}, \d\d \w{3} \d{4}/,
  /^\w{3,9} \d\d?, \d{4}/,
  /^[[{<]/,
  /^(?!https?:)\w+:\S/,
  /^#/,
];

function numberVariant(word: string, values: number[]): Variant | undefined {
  if (COUNT_WORDS.includes(word)) return countVariant(values);
  if (!TIME_WORDS.includes(word) || values.some((value) => value < RECENT_SECONDS)) return undefined;
  return dateVariant(values, values.every((value) => value < RECENT_SECONDS * 1_000) ? 1_000 : 1);
}

function textVariant(key: string, values: string[]): Variant | undefined {
  if (values.every(isEmail)) return idVariant;
  if (values.some((value) => PARSED_FORMS.some((form) => form.test(value)))) return undefined;
  const areWords = values.every((value) => /^[\p{L}_-]+$/u.test(value));
  if (areWords && !namesProse(key) && values.length < MIN_ITEMS_TO_RULE_OUT_ENUMERATION) return undefined;
  return values.some((value) => isProse(value, key, false)) ? wordsVariant : idVariant;
}

/**
 * How to keep a field unique whose real `values` all differ. There is no way for what must stay as it is: an
 * enumeration, an amount, or the id of something else, which the page may look up.
 */
export function variantFor(key: string, values: unknown[]): Variant | undefined {
  const word = lastWordOf(snakeCase(key));
  if (namesEnumeration(key) || word === "id") return undefined;
  if (values.every((value) => Number.isFinite(timeOf(value))))
    return values.length > 1 ? dateVariant(values) : undefined;
  if (KEY_WORDS.includes(word)) return idVariant;
  if (values.every((value) => typeof value === "number")) return numberVariant(word, values);
  return values.every((value) => typeof value === "string") ? textVariant(key, values) : undefined;
}
