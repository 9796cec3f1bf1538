const ESCAPE = String.raw`\\.`;
const DOUBLE_QUOTED = String.raw`"(?:\\.|[^"\\])*"`;
const SINGLE_QUOTED = String.raw`'(?:\\.|[^'\\])*'`;
const PLAIN_RUN = String.raw`[^\\"'()[\],;]+`;
const TOKEN = new RegExp([ESCAPE, DOUBLE_QUOTED, SINGLE_QUOTED, PLAIN_RUN, "."].join("|"), "gs");

/** Splits at a separator, but not inside brackets or quotes, and not at an escaped one. */
export function splitOutside(text: string, separator: "," | ";"): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (token === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Lists nested in lists multiply, and no rule that a person wrote has more. */
const MAX_SELECTORS = 200;

/** Each selector of a rule on its own, with those of the rule that it is nested in written out. */
export function selectorsOf(list: string, parents: string[] | undefined): string[] {
  const own = splitOutside(list, ",");
  const nest = (selector: string, parent: string) =>
    /(?<!\\)&/.test(selector) ? selector.replace(/(?<!\\)&/g, () => parent) : `${parent} ${selector}`;
  return (parents?.flatMap((parent) => own.map((selector) => nest(selector, parent))) ?? own).slice(0, MAX_SELECTORS);
}
