import type { SearchHit } from "../../../git/search.ts";
import { indentOf } from "../excerpt.ts";
import { literalsIn } from "./literals.ts";

const CATALOGUE_FOLDER = /(^|[/._-])(i18n|l10n|intl|locales?|langs?|languages?|translations?|messages)[/._-]/i;
const LANGUAGE_FILE = /(^|[/.])[a-z]{2}([-_][A-Za-z]{2,4})?\.\w+$/;
const DATA = /\.(json|json5|yaml|yml|js|cjs|mjs|ts|cts|mts|po|properties|ftl|arb|toml)$/;

/** A key in double quotes, single quotes or none, with its `:` or `=`. */
const KEY = /(?:"([^"]+)"|'([^']+)'|([\w.$-]+))\s*[:=]/.source;
const LEADING_KEY = new RegExp(`^\\s*${KEY}`);
const KEY_OF_INLINE_GROUP = new RegExp(`^\\s*${KEY}\\s*\\{`);
const TRAILING_KEY = new RegExp(`${KEY}\\s*$`);

const BEFORE_TRANSLATED_ARGUMENT = /(\bt|translate|_)\(\s*$/;
const BEFORE_KEY_ATTRIBUTE = /(i18nKey|keypath|\bid)[=:]\s*$/;
/** A dot or a namespace's colon, unless it is inside a `${…}`. */
const KEY_SEPARATOR = /[.:](?![^{]*\})/;
const PLURAL_SUFFIX = /_(zero|one|two|few|many|other|plural)$/;

/** How surely a string asks for a key, by how much of the key it names. */
const STRENGTHS = { wholeKey: 1, endOfKey: 0.8, bareWord: 0.4 };
/** The strength is multiplied by this if a part of the key is filled in at run time. */
const BLANK_WEIGHT = 0.8;

export const isCatalogue = (path: string) =>
  DATA.test(path) && (CATALOGUE_FOLDER.test(path) || LANGUAGE_FILE.test(path));

const keyIn = (text: string, pattern: RegExp) => pattern.exec(text)?.slice(1).find(Boolean);

/** A key with a space in it is a sentence, whose dots do not separate groups. */
const partsOfKey = (key: string) => (key.includes(" ") ? [key] : key.split("."));

/** The key of the message that starts at a column, with those of the groups around it, which are less indented. */
export function keyOfMessage(lines: readonly string[], line: number, column: number): string[] {
  const text = lines[line - 1] ?? "";
  if (text.startsWith("msgstr")) {
    const id = lines.slice(0, line).findLast((each) => each.startsWith("msgid "));
    return id ? [id.trim().slice('msgid "'.length, -1)] : [];
  }
  const before = text.slice(0, column);
  const keys = [keyIn(before, KEY_OF_INLINE_GROUP), keyIn(before, TRAILING_KEY)];
  let indent = indentOf(text);
  for (let index = line - 2; index >= 0 && indent > 0; index--) {
    const outer = lines[index] ?? "";
    if (!outer.trim() || indentOf(outer) >= indent) continue;
    indent = indentOf(outer);
    keys.unshift(keyIn(outer, LEADING_KEY));
  }
  const parts = keys.flatMap((key) => (key ? partsOfKey(key) : []));
  // Some formats give each message an object of its own.
  if (parts.at(-1) === "defaultMessage") parts.pop();
  return parts.map((part) => part.replace(PLURAL_SUFFIX, ""));
}

/** How many parts, from the end, two keys have in common. A part that is filled in at run time fits any. */
function sharedEnd(used: string[], key: string[]): number {
  const fits = (part: string | undefined, back: number) => part === key.at(-back) || part?.includes("${");
  let count = 0;
  while (count < Math.min(used.length, key.length) && fits(used.at(-count - 1), count + 1)) count++;
  return count;
}

/** From 0 to 1: how surely a line asks for a key, which it may name in full or from a namespace on. */
export function asksFor({ path, text }: SearchHit, key: string[]): number {
  // Paraglide and typesafe-i18n make a function of each message.
  if (text.includes(`.${key.join(".")}(`) || text.includes(`.${key.join("_")}(`)) return 1;
  const strengths = literalsIn(path, text).map(({ text: literal, at }) => {
    const before = text.slice(0, at);
    const isTranslated = BEFORE_TRANSLATED_ARGUMENT.test(before) || BEFORE_KEY_ATTRIBUTE.test(before);
    const used = key.includes(literal) ? [literal] : literal.split(KEY_SEPARATOR);
    const shared = sharedEnd(used, key);
    const blanks = used.filter((part) => part.includes("${")).length;
    if (shared === 0 || shared <= blanks || shared < Math.min(used.length, key.length)) return 0;
    if (used.length === 1 && !isTranslated) return STRENGTHS.bareWord;
    const strength = shared === key.length ? STRENGTHS.wholeKey : STRENGTHS.endOfKey;
    return blanks > 0 ? strength * BLANK_WEIGHT : strength;
  });
  return Math.max(0, ...strengths);
}
