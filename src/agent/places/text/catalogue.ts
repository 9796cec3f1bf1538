import type { SearchHit } from "../../../git/search.ts";
import { indentOf } from "../excerpt.ts";
import { literalsIn } from "./literals.ts";

const CATALOGUE_FOLDER = /(^|[/._-])(i18n|l10n|intl|locales?|langs?|languages?|translations?|messages)[/._-]/i;
const LANGUAGE_FILE = /(^|[/.])[a-z]{2}([-_][A-Za-z]{2,4})?\.\w+$/;
const DATA = /\.(json5?|ya?ml|[cm]?[jt]s|po|properties|ftl|arb|toml)$/;
const KEY = /(?:"([^"]+)"|'([^']+)'|([\w.$-]+))\s*[:=]/.source;
const TRANSLATING = /(\bt|translate|_)\(\s*$|(i18nKey|keypath|\bid)[=:]\s*$/;
const PLURAL_SUFFIX = /_(zero|one|two|few|many|other|plural)$/;

export const isCatalogue = (path: string) =>
  DATA.test(path) && (CATALOGUE_FOLDER.test(path) || LANGUAGE_FILE.test(path));

const keyIn = (text: string, pattern: string) => new RegExp(pattern).exec(text)?.slice(1).find(Boolean);

/** The key of the message that starts at a column, with those of the groups around it, which are less indented. */
export function keyOfMessage(lines: readonly string[], line: number, column: number): string[] {
  const text = lines[line - 1] ?? "";
  if (text.startsWith("msgstr")) {
    const id = lines.slice(0, line).findLast((each) => each.startsWith("msgid "));
    return id ? [id.trim().slice('msgid "'.length, -1)] : [];
  }
  const before = text.slice(0, column);
  const keys = [keyIn(before, `^\\s*${KEY}\\s*\\{`), keyIn(before, `${KEY}\\s*$`)];
  let indent = indentOf(text);
  for (let index = line - 2; index >= 0 && indent > 0; index--) {
    const outer = lines[index] ?? "";
    if (!outer.trim() || indentOf(outer) >= indent) continue;
    indent = indentOf(outer);
    keys.unshift(keyIn(outer, `^\\s*${KEY}`));
  }
  const parts = keys.flatMap((key) => (!key ? [] : key.includes(" ") ? key : key.split(".")));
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
    const isTranslated = TRANSLATING.test(text.slice(0, at));
    const used = key.includes(literal) ? [literal] : literal.split(/[.:](?![^{]*\})/);
    const shared = sharedEnd(used, key);
    const blanks = used.filter((part) => part.includes("${")).length;
    if (shared === 0 || shared <= blanks || shared < Math.min(used.length, key.length)) return 0;
    if (used.length === 1 && !isTranslated) return 0.4;
    return (shared === key.length ? 1 : 0.8) * (blanks > 0 ? 0.8 : 1);
  });
  return Math.max(0, ...strengths);
}
