import type { Anchor } from "../review/anchor.ts";
import { describeElement } from "./describe.ts";
import { scrubParts } from "./private.ts";
import { head, readable, tail, tidy } from "./text.ts";
import { isElement, parentOf } from "./tree.ts";

const CONTEXT_CHARS = 32;
/** A longer selection keeps its beginning, and the text after its end. */
const MAX_SELECTION_CHARS = 2_000;

/** Describes selected text: the element around it, with the selection as the quote. */
export function describeRange(range: Range): Anchor {
  const around = range.commonAncestorContainer;
  const element = isElement(around) ? around : (parentOf(around) ?? (around as Document).body);
  let before = "";
  let inside = "";
  let after = "";
  for (const piece of readable(element)) {
    const text = piece === " " ? piece : piece.data;
    if (piece !== " " && range.intersectsNode(piece)) {
      const start = piece === range.startContainer ? range.startOffset : 0;
      const end = piece === range.endContainer ? range.endOffset : text.length;
      before += text.slice(0, start);
      inside += after + text.slice(start, end);
      after = text.slice(end);
    } else if (inside) after += text;
    else before += text;
  }
  return describeParts(element, [before, inside, after]);
}

/** Describes an element's text as three parts: what is before the selection, the selection, and what is after it. */
export function describeParts(element: Element, parts: string[]): Anchor {
  const [before = "", inside = "", after = ""] = scrubParts(parts);
  const anchor = describeElement(element);
  const exact = head(tidy(inside), MAX_SELECTION_CHARS);
  if (!exact) return anchor;
  const prefix = before.replace(/\s+/g, " ").trimStart();
  const suffix = head(after.replace(/\s+/g, " ").trimEnd(), CONTEXT_CHARS);
  return {
    ...anchor,
    quote: { exact, prefix: tail(prefix, CONTEXT_CHARS), suffix, offset: prefix.length },
    selection: true,
  };
}
