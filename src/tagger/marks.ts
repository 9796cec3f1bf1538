import { WRAPPER_ATTRIBUTE, writeUse } from "../review/use.ts";
import { escapeAttribute, stringLiteral } from "./escape.ts";
import type { Insertion } from "./insert.ts";
import type { TagOutline } from "./wrappers.ts";

export const SOURCE_ATTRIBUTE = "data-maple-src";

/** A tag whose place is to be recorded. Offsets count UTF-16 units, as every parser used here does. */
export interface SourceMark {
  /** The tag's `<`. */
  start: number;
  component?: string | undefined;
  tag?: TagOutline;
  /** For an element: where in the opening tag the attributes go. */
  at?: number | undefined;
  /** Whether the attributes' values are to be written as code, in braces. */
  takesCode?: boolean;
  /** For a component: the code that records its use, which is given as a string literal. */
  record?: ((use: string) => Insertion[]) | undefined;
}

/** What a file's finder gives: its tags, and any code that recording them needs. */
export interface Findings {
  marks: SourceMark[];
  support: Insertion[];
}

function attributes(source: string, { component, tag, takesCode }: SourceMark): string {
  const quoted = (value: string) => (takesCode ? `{${stringLiteral(value)}}` : `"${escapeAttribute(value)}"`);
  const name = component ? ` data-maple-name=${quoted(component)}` : "";
  const wraps = tag?.wraps ? ` ${WRAPPER_ATTRIBUTE}=""` : "";
  return ` ${SOURCE_ATTRIBUTE}=${quoted(source)}${name}${wraps}`;
}

/** The code that says where each mark is. It holds no line break, so every line keeps its number. */
export function insertionsFor(marks: SourceMark[], code: string, path: string): Insertion[] {
  const insertions: Insertion[] = [];
  let line = 1;
  let lineStart = 0;
  let lineEnd = code.indexOf("\n");
  for (const mark of marks.sort((a, b) => a.start - b.start)) {
    const { start, at, record, component, tag } = mark;
    while (lineEnd !== -1 && lineEnd < start) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = code.indexOf("\n", lineStart);
    }
    const source = `${path}:${line}:${start - lineStart + 1}`;
    if (at !== undefined) insertions.push({ at, text: attributes(source, mark) });
    if (record) {
      const use = writeUse({ source, name: tag?.name, component, wraps: tag?.wraps });
      insertions.push(...record(stringLiteral(use)));
    }
  }
  return insertions;
}
