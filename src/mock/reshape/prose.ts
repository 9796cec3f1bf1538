// An answer has no schema here, so the text that people wrote is told from an app's own values by key and by form.
import { snakeCase } from "./data.ts";

/** The last word of a key whose value people wrote. */
const PROSE_WORDS = [
  "name",
  "username",
  "title",
  "label",
  "subject",
  "headline",
  "heading",
  "description",
  "summary",
  "body",
  "text",
  "message",
  "comment",
  "note",
  "notes",
  "bio",
  "caption",
  "company",
  "street",
  "city",
];
/** The last word of a key whose value is one of a few that the app knows. */
const ENUMERATION_WORDS = [
  "typename",
  "type",
  "kind",
  "status",
  "state",
  "stage",
  "role",
  "level",
  "priority",
  "severity",
  "tier",
  "plan",
  "category",
  "variant",
  "mode",
  "size",
  "gender",
  "method",
  "format",
  "unit",
  "currency",
  "country",
  "locale",
  "lang",
  "language",
  "timezone",
  "tz",
  "color",
  "colour",
  "theme",
  "icon",
  "weekday",
  "sort",
  "direction",
];
/** The last word of a key whose value an app compares, parses or looks up. */
const CODE_WORDS = [
  ...ENUMERATION_WORDS,
  "id",
  "ids",
  "uuid",
  "guid",
  "key",
  "slug",
  "sku",
  "cursor",
  "token",
  "hash",
  "sha",
  "code",
  "version",
  "url",
  "uri",
  "href",
  "src",
  "path",
  "date",
  "time",
  "at",
  "month",
  "day",
  "period",
  "order",
];
const CODE_NAMES = ["icon_name", "class_name", "type_name", "event_name", "field_name", "component_name"];

const CODE_FORMS = {
  uri: /^\w+:\S/,
  pathOrSelector: /^[/#.]\S*$/,
  jsonOrMarkup: /^[[{<]/,
  isoDate: /^\d{4}-\d\d/,
  httpDate: /^\w{3}, \d\d \w{3} \d{4}/,
  writtenDate: /^\w{3,9} \d\d?, \d{4}/,
  withoutLetters: /^\P{L}*$/u,
};
/** One word that reads like a constant or an id, such as `in_progress`, `PAID`, `A1042` or `image/png`. */
const IDENTIFIER_FORMS = {
  lowerCaseFirst: /^[a-z][\w.-]*$/,
  upperCase: /^[A-Z\d_-]+$/,
  withDigit: /^\S*\d\S*$/,
  withSlash: /^\S+\/\S+$/,
};

const hasForm = (value: string, forms: Record<string, RegExp>) => Object.values(forms).some((form) => form.test(value));

export const isEmail = (value: string) => /^[^\s@]+@[^\s@]+$/.test(value);

export const lastWordOf = (snakeCased: string) => snakeCased.slice(snakeCased.lastIndexOf("_") + 1);

/** Whether a key names an enumeration, as `status` and `currencyCode` do. */
export function namesEnumeration(key: string): boolean {
  const words = snakeCase(key);
  const subject = lastWordOf(words.replace(/_(code|key)$/, ""));
  return ENUMERATION_WORDS.includes(subject) || CODE_NAMES.some((name) => words.endsWith(name));
}

export const namesProse = (key: string) => PROSE_WORDS.includes(lastWordOf(snakeCase(key)));

/** Whether people wrote a value. `isEnumeration` says that the values under its key are a few words, repeated. */
export function isProse(value: unknown, key: string, isEnumeration: boolean): value is string {
  if (typeof value !== "string") return false;
  const words = snakeCase(key);
  const lastWord = lastWordOf(words);
  const isCodeKey = CODE_WORDS.includes(lastWord) || CODE_NAMES.some((name) => words.endsWith(name));
  if (isCodeKey || hasForm(value, CODE_FORMS)) return false;
  if (PROSE_WORDS.includes(lastWord) || isEmail(value)) return true;
  return !isEnumeration && !hasForm(value, IDENTIFIER_FORMS);
}
