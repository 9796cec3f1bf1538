import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { printable } from "../review/describe.ts";

type Style = Parameters<typeof styleText>[0];

/** Text that is safe for a terminal, in colour where that is wanted. `hasColors` knows NO_COLOR. */
export function paint(style: Style, text: string): string {
  const safe = printable(text);
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, safe) : safe;
}

/** The terminal's width. A pipe has none, so nothing is cut or wrapped in it. */
export const columns = () => (process.stdout.isTTY && process.stdout.columns) || Number.POSITIVE_INFINITY;

/** A paragraph behind a mark, such as a bullet, with its other lines indented to match. */
export function hanging(mark: string, text: string): string {
  const markWidth = stringWidth(mark);
  const width = Math.max(20, columns() - markWidth);
  const wrap = (line: string) => (stringWidth(line) > width ? wrapAnsi(line, width).split("\n") : [line]);
  return (
    mark +
    printable(text)
      .split("\n")
      .flatMap(wrap)
      .join(`\n${" ".repeat(markWidth)}`)
  );
}

export function printJson(value: unknown): void {
  // JSON allows these unescaped, and terminals obey them.
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g, escaped));
}

/** On stderr, so that a script reads the result alone. */
export function printHints(hints: readonly string[]): void {
  for (const hint of hints) console.error(printable(hint));
}
