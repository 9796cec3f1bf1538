import type { Anchor } from "../review/anchor.ts";
import { describeElement } from "./describe.ts";
import { scrubParts } from "./private.ts";
import { head, occurrences, readable, squash, tail, tidy } from "./text.ts";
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

/** Where the quote, or what replaced it, is in a text that has no white space. */
function spanOf({ exact, prefix, suffix, offset = 0 }: NonNullable<Anchor["quote"]>, text: string) {
  const quoted = squash(exact);
  const before = squash(prefix);
  const after = squash(suffix);
  const agreeingSides = (at: number) =>
    Number(text.endsWith(before, at)) + Number(text.startsWith(after, at + quoted.length));
  // The offset counts white space and `text` has none, so it is scaled by the quote's own share of it.
  const expected = (offset * (before + quoted + after).length) / `${prefix ?? ""}${exact}${suffix ?? ""}`.length;
  const places = occurrences(text, quoted).sort(
    (a, b) => agreeingSides(b) - agreeingSides(a) || Math.abs(a - expected) - Math.abs(b - expected),
  );
  const [best] = places.map((start) => ({ start, end: start + quoted.length }));
  if (best && agreeingSides(best.start) === 2) return best;

  // If it was reworded, it is whatever now stands between the same neighbours. The same word elsewhere would be wrong.
  const starts = before ? occurrences(text, before) : [0];
  const ends = after ? occurrences(text, after) : [text.length];
  if (starts.length === 1 && ends.length === 1 && (before || after)) {
    return { start: (starts[0] ?? 0) + before.length, end: ends[0] ?? 0 };
  }
  return best && (agreeingSides(best.start) > 0 || places.length === 1) ? best : undefined;
}

/** The selected text inside the located element, or what replaced it. Null if it is gone, or nothing was selected. */
export function locateRange({ quote }: Anchor, element: Element): Range | null {
  if (!quote) return null;
  const range = element.ownerDocument.createRange();
  // No range can reach the words in a field, and after a reload it may hold others.
  if (element.matches("input,textarea")) {
    range.selectNode(element);
    return range;
  }
  const nodes = [...readable(element)].filter((piece) => piece !== " ");
  const span = spanOf(quote, nodes.map(({ data }) => squash(data)).join(""));
  if (!span || span.start >= span.end) return null;
  let position = 0;
  for (const node of nodes) {
    for (const { index } of node.data.matchAll(/\S/g)) {
      if (position === span.start) range.setStart(node, index);
      position++;
      if (position === span.end) {
        range.setEnd(node, index + 1);
        return range.collapsed ? null : range;
      }
    }
  }
  return null;
}
