import MagicString from "magic-string";
import { WRAPPER_ATTRIBUTE, writeUse } from "../review/use.ts";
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
  /** For a component: the code that records its use, which is given as a string literal. */
  record?: ((use: string) => Insertion[]) | undefined;
}

export interface Insertion {
  at: number;
  text: string;
  /** The end of the code that the text replaces, if it replaces any. */
  until?: number;
  /** Set on the two halves of something put around a tag, so that nothing else lands between them and the tag. */
  half?: "before" | "after";
}

/** What a file's finder gives: its tags, and any code that recording them needs. */
export interface Findings {
  marks: SourceMark[];
  support: Insertion[];
}

export interface TaggedCode {
  code: string;
  map: { version: number; sources: string[]; sourcesContent: string[]; names: string[]; mappings: string };
}

/**
 * For a double-quoted attribute, in ASCII so that it suits a page in any character set. JSX, Vue, Svelte and HTML all
 * decode numeric references; Svelte reads `{` as code.
 */
export function escapeAttribute(value: string): string {
  return value.replace(/[^ -~]|["&<>{}]/gu, (character) => `&#${character.codePointAt(0)};`);
}

/** A string literal that holds nothing which an attribute, a template or a `<script>` around it would read. */
function literal(text: string): string {
  return `'${text.replace(/[^\w ./:@-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}'`;
}

/** Editors show no byte-order mark, so columns on the first line must not count it. */
export function withoutBom(code: string): string {
  return code.charCodeAt(0) === 0xfeff ? code.slice(1) : code;
}

function attributes(source: string, { component, tag }: SourceMark): string {
  const name = component ? ` data-maple-name="${escapeAttribute(component)}"` : "";
  return ` ${SOURCE_ATTRIBUTE}="${escapeAttribute(source)}"${name}${tag?.wraps ? ` ${WRAPPER_ATTRIBUTE}=""` : ""}`;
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
    if (record)
      insertions.push(...record(literal(writeUse({ source, name: tag?.name, component, wraps: tag?.wraps }))));
  }
  return insertions;
}

export function insert(code: string, insertions: Insertion[], file: string): TaggedCode {
  const edited = new MagicString(code);
  for (const { at, text, until, half } of insertions) {
    if (until) edited.update(at, until, text);
    else if (half === "before") edited.appendRight(at, text);
    else if (half === "after") edited.prependLeft(at, text);
    else edited.appendLeft(at, text);
  }
  const { mappings } = edited.generateMap({ hires: "boundary" });
  return {
    code: edited.toString(),
    map: { version: 3, sources: [file], sourcesContent: [code], names: [], mappings },
  };
}
