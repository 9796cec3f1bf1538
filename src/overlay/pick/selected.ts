import { allElements, framesAmong } from "./elements.ts";

/** The text selected on the page, in a shadow root or a same-origin frame too. It is unselected once taken. */
export function takeSelection(elements?: Element[]): Range | undefined {
  // Usually nothing is selected. On a page with no frames, that is known without walking its elements.
  if (!frames.length && !`${getSelection()}`.trim()) return undefined;
  const all = elements ?? allElements();
  for (const owner of [document, ...framesAmong(all).map((frame) => frame.contentDocument)]) {
    const selection = owner?.getSelection();
    if (!owner || !selection?.rangeCount || !`${selection}`.trim()) continue;
    const shadowRoots = all.flatMap((element) => element.shadowRoot ?? []);
    const ends = selection.getComposedRanges?.({ shadowRoots })[0] ?? selection.getRangeAt(0);
    const range = owner.createRange();
    range.setStart(ends.startContainer, ends.startOffset);
    range.setEnd(ends.endContainer, ends.endOffset);
    if (!`${range}`.trim()) continue;
    selection.removeAllRanges();
    return range;
  }
  return undefined;
}
