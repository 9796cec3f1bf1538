import { insideBraces } from "../braces.ts";
import { weightOf } from "./weight.ts";

/** `{name}`, `{{name}}`, `${name}` and `%{name}`. */
const BRACED_BLANK = `[$%]?\\{${insideBraces(1)}\\}`;
/** `%s`, `%1$s` and `%(name)s`. */
const PRINTF_BLANK = /%(?:\d\$|\(\w+\))?[sd]/.source;
/** `:name`. */
const COLON_BLANK = /(?<![\w:]):[a-z_]+\b/.source;
const BLANK = new RegExp([BRACED_BLANK, PRINTF_BLANK, COLON_BLANK].join("|"));

/** `{count, plural, one {…} other {…}}`. It captures the branches. */
const ICU_CHOICE = new RegExp(`\\{\\s*\\w+\\s*,\\s*(?:plural|select|selectordinal)\\s*,(${insideBraces(2)})\\}`);
const ICU_BRANCH = new RegExp(`\\{(${insideBraces(1)})\\}`, "g");

/** Two characters of one word, or of one address or path. */
const JOINED_PAIR = /^([\w@][\w@]|[./-]\w)/;

// A string can match the words on the page in the ways below. Its `share` is the weight of its fixed words, outside any
// blanks, over the weight of the words on the page.

/** A string with less than this outside its blanks would match nearly anything. */
const MIN_FIXED_WEIGHT = 3;
/** The page has only a part of the string, because the quote was cut short or is a selection. */
const PART_OF_STRING = { minShownWeight: 12, base: 0.5, bonus: 0.3 };
/** The string spans the page's words from start to end, with its blanks filled in. One of the minimums is enough. */
const FILLED_IN = { minShare: 0.25, minFixedWeight: 10, base: 0.6, bonus: 0.35 };
/** The string is one line of a paragraph. */
const LONG_PIECE = { minShare: 0.15, minFixedWeight: 15, base: 0.3, bonus: 0.5 };
/** The string is one piece of a text that is put together. */
const SHORT_PIECE = { minShare: 0.4, bonus: 0.7 };
/** A style or a helper may have changed the case, but more often such a string is only an id. */
const OTHER_CASE_LIKENESS = 0.5;

/** The forms of a message: one for each plural, or for each branch of its first choice. */
function formsOf(message: string): string[] {
  const choice = ICU_CHOICE.exec(message);
  if (!choice) return [message, ...(message.includes("|") ? message.split(/\s*\|+\s*/) : [])];
  const branches = [...(choice[1] ?? "").matchAll(ICU_BRANCH)].map(([, branch = ""]) => branch.replaceAll("#", "{n}"));
  return branches.map((branch) => message.replace(ICU_CHOICE, () => branch));
}

/** Where the parts stand in the text, one after the other, if they all do. */
function spanOf(parts: string[], text: string): { start: number; end: number } | undefined {
  const start = text.indexOf(parts[0] ?? "");
  let end = 0;
  for (const part of parts) {
    const at = text.indexOf(part, end);
    if (at < 0) return undefined;
    end = at + part.length;
  }
  return { start, end };
}

const splitsWord = (text: string, at: number) => at > 0 && JOINED_PAIR.test(text.slice(at - 1, at + 1));

function likenessOfForm(form: string, shown: string): number {
  if (form === shown) return 1;
  const parts = form.split(BLANK);
  const fixedWeight = weightOf(parts.join(""));
  const share = fixedWeight / (weightOf(shown) || 1);
  const span = fixedWeight >= MIN_FIXED_WEIGHT ? spanOf(parts, shown) : undefined;
  if (!span) {
    const isPart = weightOf(shown) >= PART_OF_STRING.minShownWeight && parts.some((part) => part.includes(shown));
    return isPart ? PART_OF_STRING.base + PART_OF_STRING.bonus / share : 0;
  }
  const isFilledIn = parts.length > 1 && span.start === 0 && shown.endsWith(parts.at(-1) ?? "");
  if (isFilledIn) {
    const isEnough = share >= FILLED_IN.minShare || fixedWeight >= FILLED_IN.minFixedWeight;
    return isEnough ? FILLED_IN.base + FILLED_IN.bonus * share : 0;
  }
  if (splitsWord(shown, span.start) || splitsWord(shown, span.end)) return 0;
  if (fixedWeight >= LONG_PIECE.minFixedWeight && share >= LONG_PIECE.minShare) {
    return LONG_PIECE.base + LONG_PIECE.bonus * share;
  }
  return share >= SHORT_PIECE.minShare ? SHORT_PIECE.bonus * share : 0;
}

/** From 0 to 1: how surely a string in the source, perhaps with blanks to fill in, made the words on the page. */
export function likeness(literal: string, shown: string): number {
  if (literal !== shown && literal.toLowerCase() === shown.toLowerCase()) return OTHER_CASE_LIKENESS;
  return Math.max(0, ...formsOf(literal).map((form) => likenessOfForm(form, shown)));
}
