import { decodeHTMLStrict } from "entities/decode";

interface TagAttribute {
  /** In lower case. */
  name: string;
  /** As it is written, without its quotes. */
  written: string;
  /** Where the whole attribute starts and ends in the tag's text. */
  start: number;
  end: number;
}

/** An opening or closing tag, as it is written. */
export interface WrittenTag {
  /** In lower case, and with its slash if the tag closes an element. */
  name: string;
  text: string;
  attributes: TagAttribute[];
  closesItself: boolean;
}

/** `\s` would also match a no-break space, whose byte is part of many characters in UTF-8. */
const SPACE = String.raw`\t\n\f\r `;
const NAME = new RegExp(`</?[a-z][^${SPACE}/>]*`, "iy");
const VALUE = `"(?<double>[^"]*)"?|'(?<single>[^']*)'?|(?<bare>[^${SPACE}>]*)`;
const ATTRIBUTE = `(?<name>[^${SPACE}/>][^${SPACE}/>=]*)(?:[${SPACE}]*=[${SPACE}]*(?:${VALUE}))?`;
const NEXT = new RegExp(`(?<gap>[${SPACE}/]*)(?:>|${ATTRIBUTE})`, "y");

/** Reads the tag at `at` as a browser does, for which a quoted value may hold `>`. Undefined if the tag is cut off. */
export function readTag(html: string, at: number): WrittenTag | undefined {
  NAME.lastIndex = at;
  const opening = NAME.exec(html)?.[0];
  if (!opening) return undefined;
  const attributes: TagAttribute[] = [];
  NEXT.lastIndex = NAME.lastIndex;
  for (let match = NEXT.exec(html); match; match = NEXT.exec(html)) {
    const { gap = "", name, double, single, bare } = match.groups ?? {};
    const end = NEXT.lastIndex - at;
    if (!name) {
      const text = html.slice(at, at + end);
      return { name: opening.slice(1).toLowerCase(), text, attributes, closesItself: gap.endsWith("/") };
    }
    const written = double ?? single ?? bare ?? "";
    attributes.push({ name: name.toLowerCase(), written, start: match.index + gap.length - at, end });
  }
  return undefined;
}

/** Stands for an `&` that is to stay as it is written. No browser keeps this character in a value. */
const KEPT_AMPERSAND = "\0";

/** The page's character set is not known, so only references to ASCII are read. */
function decode(written: string): string {
  return written.replace(/&(?:#?\w+;)?/g, (reference) => {
    const character = decodeHTMLStrict(reference);
    return reference !== "&" && /^[\t\n -~]$/.test(character) ? character : KEPT_AMPERSAND + reference.slice(1);
  });
}

const encode = (value: string) =>
  value.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;").replaceAll(KEPT_AMPERSAND, "&");

export function attributeOf({ attributes }: WrittenTag, wanted: string): string | undefined {
  const attribute = attributes.find(({ name }) => name === wanted);
  return attribute && decode(attribute.written).replaceAll(KEPT_AMPERSAND, "&");
}

/** The tag with each value as `edit` gives it, and without an attribute for which it gives nothing. */
export function editAttributes(tag: WrittenTag, edit: (name: string, value: string) => string | undefined): string {
  let { text } = tag;
  for (const { name, written, start, end } of tag.attributes.toReversed()) {
    const value = decode(written);
    const edited = edit(name, value);
    if (edited === value) continue;
    const spelling = text.slice(start, start + name.length);
    text = text.slice(0, start) + (edited === undefined ? "" : `${spelling}="${encode(edited)}"`) + text.slice(end);
  }
  return text;
}
