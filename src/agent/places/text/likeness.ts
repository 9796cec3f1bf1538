/** `{name}`, `{{name}}`, `${name}`, `%{name}`, `%s`, `%(name)s` and `:name`. */
const BLANK = /[$%]?\{(?:[^{}]|\{[^{}]*\})*\}|%(?:\d\$|\(\w+\))?[sd]|(?<![\w:]):[a-z_]+\b/;
const ICU_CHOICE = /\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/;
const ICU_BRANCH = /\{((?:[^{}]|\{[^{}]*\})*)\}/g;

/** How much of a text is words. One character of Chinese or Japanese says as much as two or three letters. */
const weightOf = (text: string) =>
  (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) + 1.5 * (text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/gu)?.length ?? 0);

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

const splitsWord = (text: string, at: number) =>
  /^[\w@][\w@]|^[./-]\w/.test(text.slice(Math.max(at - 1, 0), at + 1)) && at > 0;

function likenessOfForm(form: string, shown: string): number {
  if (form === shown) return 1;
  const parts = form.split(new RegExp(BLANK, "g"));
  const fixed = weightOf(parts.join(""));
  const share = fixed / (weightOf(shown) || 1);
  const span = fixed >= 3 && spanOf(parts, shown);
  if (!span) {
    // The quote was cut short, or is a selection.
    return weightOf(shown) >= 12 && parts.some((part) => part.includes(shown)) ? 0.5 + 0.3 / share : 0;
  }
  const isWhole = parts.length > 1 && span.start === 0 && shown.endsWith(parts.at(-1) ?? "");
  if (isWhole) return share >= 0.25 || fixed >= 10 ? 0.6 + 0.35 * share : 0;
  if (splitsWord(shown, span.start) || splitsWord(shown, span.end)) return 0;
  // One line of a paragraph, or one piece of a string that is put together.
  return fixed >= 15 && share >= 0.15 ? 0.3 + 0.5 * share : share >= 0.4 ? 0.7 * share : 0;
}

/** From 0 to 1: how surely a string in the source, perhaps with blanks to fill in, made the words on the page. */
export function likeness(literal: string, shown: string): number {
  // A style or a helper may have changed the case, but more often such a string is only an id.
  if (literal !== shown && literal.toLowerCase() === shown.toLowerCase()) return 0.5;
  return Math.max(0, ...formsOf(literal).map((form) => likenessOfForm(form, shown)));
}

/** What to search for, so that a line which has only some of the words is found too. */
export function searchTerms(shown: string): string[] {
  const words = shown.match(/[\p{L}\p{M}]+/gu) ?? [];
  // Chinese and Japanese have no spaces around what is filled in.
  const pieces = words.flatMap((word) =>
    weightOf(word) > word.length && word.length > 3 ? [word.slice(0, 2), word.slice(-2), word.slice(2, 4)] : word,
  );
  const telling = [...new Set(pieces)].filter((piece) => weightOf(piece) >= 3);
  const longest = telling.toSorted((a, b) => b.length - a.length).slice(0, 4);
  const terms = [...new Set([...telling.slice(0, 2), ...longest, ...telling.slice(-1)])];
  // Some tools save a catalogue with everything but ASCII escaped.
  const escaped = terms.map((term) =>
    term.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  return terms.length > 0 ? [...new Set([...terms, ...escaped])] : weightOf(shown) >= 2 ? [shown] : [];
}
