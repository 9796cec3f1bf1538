import { describeElement } from "../../anchor/describe.ts";
import { captureContext } from "../../capture/context.ts";
import { withoutSecrets } from "../../capture/secrets.ts";
import { surroundingsOf } from "../../capture/surroundings.ts";
import { coverPrivateParts, uncoverPrivateParts } from "../../replay/page/cover.ts";
import { drawMark } from "../../replay/page/mark.ts";
import type { Anchor } from "../../review/anchor.ts";
import type { CommentContext } from "../../review/context.ts";
import { grown, intersection, lengthOf } from "./geometry.ts";
import { landmarksOf } from "./landmarks.ts";
import { lastFaults } from "./look.ts";
import { scrollTo } from "./scroll-to.ts";

const NOTHING_RECORDED = { errors: [], sent: [], acts: [], hovered: [], surroundingsOf };
/** A frame at the very edge of the window would not show. */
const INSET_PX = 5;
/** The frame must not hide the fault. */
const MARGIN_PX = 4;

let undo: (() => void)[] = [];

/** Takes away what `present` did to the page. */
export function endPresenting(): void {
  for (const step of undo) step();
  undo = [];
}

/**
 * Describes one of the last look's faults as a comment would be, and readies the page for its picture: the fault in
 * view and framed, and private parts covered. Without an index, it is the whole page.
 */
export function present(index: number | undefined): { anchor: Anchor; context: CommentContext; landmarks: string[] } {
  endPresenting();
  const { at, edges: framed } = lastFaults[index ?? -1] ?? {};
  const scrolled = at && scrollTo(at, framed ?? at.edges);
  const anchor = at ? withoutSecrets(describeElement(at.element)) : {};
  const context = captureContext(NOTHING_RECORDED, at?.element);
  coverPrivateParts();
  undo.push(uncoverPrivateParts);
  if (scrolled) {
    const view = { left: INSET_PX, top: INSET_PX, right: innerWidth - INSET_PX, bottom: innerHeight - INSET_PX };
    const edges = intersection(grown(scrolled.edges, MARGIN_PX), view);
    const mark = drawMark({ x: edges.left, y: edges.top, width: lengthOf(edges, "x"), height: lengthOf(edges, "y") });
    undo.push(scrolled.back, () => mark.remove());
  }
  return { anchor, context, landmarks: at ? landmarksOf(at) : [] };
}
