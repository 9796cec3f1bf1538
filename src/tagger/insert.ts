import MagicString from "magic-string";

export interface Insertion {
  at: number;
  text: string;
  /** The end of the code that the text replaces, if it replaces any. */
  until?: number;
  /** Set on the two halves of something put around a tag, so that nothing else lands between them and the tag. */
  half?: "before" | "after";
}

export interface TaggedCode {
  code: string;
  map: { version: number; sources: string[]; sourcesContent: string[]; names: string[]; mappings: string };
}

/** Applies the insertions, and gives a source map back to the code as it was. */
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
