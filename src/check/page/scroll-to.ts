import { type Drawn, innerEdges, outward, scrollsAlong } from "./drawn.ts";
import { AXES, type Axis, type Edges, lengthOf, overhang } from "./geometry.ts";

/** Sticky headers and bars keep to this share of the height, at the top and at the bottom. */
const EDGE_SHARE = 0.15;

/** How far to scroll so that `edges` is in the middle of `view`, or its start is in view if it is larger. */
function distanceTo(edges: Edges, view: Edges, axis: Axis): number {
  const [start, end] = AXES[axis];
  const margin = axis === "y" ? lengthOf(view, axis) * EDGE_SHARE : 0;
  if (overhang(edges, view, axis) <= -margin) return 0;
  const centred = (edges[start] + edges[end] - view[start] - view[end]) / 2;
  // A page that is too wide is best seen from where it starts.
  if (axis === "x" && edges[start] >= view[start] && edges[start] < view[end] - 40) return 0;
  return Math.min(centred, edges[start] - view[start] - margin);
}

/**
 * Scrolls a box inside an element into view, and gives where it then is, and a way back. `scrollIntoView` would also
 * scroll the boxes that clip, and so hide the very fault.
 */
export function scrollTo(drawn: Drawn, target: Edges): { edges: Edges; back(): void } {
  let edges = target;
  const earlier: [Element, number, number][] = [];
  function scroll(scroller: Element, view: Edges) {
    const { scrollLeft, scrollTop } = scroller;
    earlier.push([scroller, scrollLeft, scrollTop]);
    scroller.scrollBy({ left: distanceTo(edges, view, "x"), top: distanceTo(edges, view, "y"), behavior: "instant" });
  }
  // A sticky or fixed element does not move as far as its scroller does, so the element itself is measured.
  function follow() {
    const now = drawn.element.getBoundingClientRect();
    const [x, y] = [now.left - drawn.edges.left, now.top - drawn.edges.top];
    edges = { left: target.left + x, right: target.right + x, top: target.top + y, bottom: target.bottom + y };
  }

  const holders = [...outward(drawn, "holder")];
  for (const holder of holders.slice(1).filter((each) => scrollsAlong(each, "x") || scrollsAlong(each, "y"))) {
    scroll(holder.element, innerEdges(holder));
    follow();
  }
  if (document.scrollingElement && holders.at(-1)?.style.position !== "fixed") {
    scroll(document.scrollingElement, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    follow();
  }
  return {
    edges,
    back() {
      for (const [scroller, left, top] of earlier) scroller.scrollTo({ left, top, behavior: "instant" });
    },
  };
}
