import type { SearchHit } from "../../git/search.ts";
import { shorten } from "../../review/shorten.ts";

export interface CodeExcerpt {
  path: string;
  line: number;
  /** Numbered lines, with `>` before the one meant. */
  excerpt: string;
}

const MAX_LINE_CHARS = 200;
const MAX_TAG_LINES = 80;
/** How much of a long line is kept before the column that is meant. */
const CHARS_BEFORE_COLUMN = 20;

/** The `>` of an opening tag on a line of its own, with no closing tag after it. */
const ENDS_OPENING_TAG = /^\s*>(?!.*<\/)/;
const CLOSERS = ["</", "/>", ">", "}", ")", "`"];

export const linesOf = (text: string) => text.replace(/(\r\n|[\r\n])$/, "").split(/\r\n|[\r\n]/);

export const indentOf = (text: string) => text.length - text.trimStart().length;

/** The last line of the tag or call that starts on a line, going by indentation, which every language here has. */
export function endOfBlock(lines: readonly string[], line: number): number {
  const indent = indentOf(lines[line - 1] ?? "");
  let end = line;
  for (const [offset, text] of lines.slice(line, line + MAX_TAG_LINES).entries()) {
    if (!text.trim()) continue;
    const isLevel = indentOf(text) === indent;
    const isInside = indentOf(text) > indent || (isLevel && ENDS_OPENING_TAG.test(text));
    const closes = isLevel && CLOSERS.some((closer) => text.startsWith(closer, indent));
    if (isInside || closes) end = line + offset + 1;
    if (!isInside) break;
  }
  return end;
}

interface LineRange {
  first: number;
  last: number;
  /** What a long line is cut around. */
  column?: number;
  /** Keeps the indentation, for lines that an edit will quote. */
  isVerbatim?: boolean;
}

function numbered(text: string, number: number, indent: number, column: number | undefined): string {
  const isCut = column && column - indent > MAX_LINE_CHARS / 2 && text.length - indent > MAX_LINE_CHARS;
  const rest = isCut ? `…${text.slice(column - CHARS_BEFORE_COLUMN)}` : text.slice(indent);
  return `${column ? ">" : " "} ${number} | ${shorten(rest, MAX_LINE_CHARS)}`;
}

export function excerptOf(lines: readonly string[], line: number, { first, last, column = 1, isVerbatim }: LineRange) {
  const from = Math.max(1, first);
  const shown = lines.slice(from - 1, last);
  const indent = isVerbatim ? 0 : Math.min(...shown.filter((text) => text.trim()).map(indentOf));
  return shown.map((text, at) => numbered(text, from + at, indent, from + at === line ? column : undefined)).join("\n");
}

/** Whether an excerpt includes the line with this number. */
export const showsLine = ({ excerpt }: CodeExcerpt, line: number) => excerpt.includes(` ${line} | `);

/** One line that a search found. */
export function codeOfHit({ path, line, text }: SearchHit, column = 1): CodeExcerpt {
  return { path, line, excerpt: numbered(text.trimEnd(), line, indentOf(text), column) };
}

export function withoutRepeats(codes: CodeExcerpt[]): CodeExcerpt[] {
  return codes.filter((code) => codes.find(({ path, line }) => path === code.path && line === code.line) === code);
}
