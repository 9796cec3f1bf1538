import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { withoutBom } from "./bom.ts";
import { isSeen } from "./elements.ts";
import { insert } from "./insert.ts";
import { insertionsFor, SOURCE_ATTRIBUTE, type SourceMark } from "./marks.ts";

const END_OF_TAG_NAME = /[\t\n\f\r />]/;

function findInHtml(code: string): SourceMark[] {
  // Marks are keyed by offset, because the parser copies an element to repair tags that overlap.
  const marks = new Map<number, SourceMark>();
  const pending: DefaultTreeAdapterTypes.Node[] = [parse(code, { sourceCodeLocationInfo: true })];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if ("content" in node) pending.push(node.content);
    if ("childNodes" in node) for (const child of node.childNodes) pending.push(child);
    if (!("tagName" in node) || !isSeen(node.tagName) || node.attrs.some(({ name }) => name === SOURCE_ATTRIBUTE)) {
      continue;
    }
    // An implied element, such as most `<tbody>`s, has no tag.
    const tag = node.sourceCodeLocation?.startTag;
    if (!tag) continue;
    // The name is measured in the text, because the parser may change it: `<image>` becomes `img`.
    const nameEnd = code.slice(tag.startOffset, tag.endOffset).search(END_OF_TAG_NAME);
    marks.set(tag.startOffset, { start: tag.startOffset, at: tag.startOffset + nameEnd });
  }
  return [...marks.values()];
}

/** The page with each element's place in `path` (from the repository's root) written on it, and nothing else changed. */
export function tagHtml(code: string, path: string): string {
  const page = withoutBom(code);
  const bom = code.slice(0, code.length - page.length);
  return bom + insert(page, insertionsFor(findInHtml(page), page, path), path).code;
}
