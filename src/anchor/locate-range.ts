import type { Anchor } from "../review/anchor.ts";
import { occurrences, readable, squash } from "./text.ts";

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
