import MagicString from "magic-string";

export const SOURCE_ATTRIBUTE = "data-maple-src";

/** An element to tag. Offsets count UTF-16 units, as every parser used here does. */
export interface Mark {
  /** The tag's `<`. */
  start: number;
  /** Where in the opening tag the attributes go. */
  at: number;
  component?: string | undefined;
}

export interface Insertion {
  at: number;
  text: string;
}

export interface Tagged {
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

/** Editors show no byte-order mark, so columns on the first line must not count it. */
export function withoutBom(code: string): string {
  return code.charCodeAt(0) === 0xfeff ? code.slice(1) : code;
}

/** The attributes that say where each mark is. They hold no line break, so every line keeps its number. */
export function attributesFor(marks: Mark[], code: string, path: string): Insertion[] {
  const file = escapeAttribute(path);
  let line = 1;
  let lineStart = 0;
  let lineEnd = code.indexOf("\n");
  return marks
    .sort((a, b) => a.start - b.start)
    .map(({ start, at, component }) => {
      while (lineEnd !== -1 && lineEnd < start) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = code.indexOf("\n", lineStart);
      }
      const name = component ? ` data-maple-name="${escapeAttribute(component)}"` : "";
      return { at, text: ` ${SOURCE_ATTRIBUTE}="${file}:${line}:${start - lineStart + 1}"${name}` };
    });
}

export function insert(code: string, insertions: Insertion[], file: string): Tagged {
  const edited = new MagicString(code);
  for (const { at, text } of insertions) edited.appendLeft(at, text);
  const { mappings } = edited.generateMap({ hires: "boundary" });
  return {
    code: edited.toString(),
    map: { version: 3, sources: [file], sourcesContent: [code], names: [], mappings },
  };
}
