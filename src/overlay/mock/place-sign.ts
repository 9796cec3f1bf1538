import type { Box } from "../../review/anchor.ts";
import { picking } from "../pick/state.ts";
import { shell } from "../state/shell.ts";

const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, iframe, [role=button], [role=link], [role=tab], [role=menuitem]";
/** Less than the size of the smallest control that people can hit. */
const SAMPLE_PX = 14;
const EDGE_PX = 6;
const CHECK_MS = 250;

/** Where the sign may stand, the best first, as shares of the room that it has across and down the screen. */
const SPOTS = [
  [0.5, 0],
  [0.5, 1],
  [0, 1],
  [1, 1],
  [0, 0],
  [1, 0],
  ...[0.9, 0.1, 0.8, 0.2, 0.65, 0.35, 0.5].flatMap((down) => [
    [1, down],
    [0, down],
  ]),
];

function pageElementAt(root: Document | ShadowRoot, x: number, y: number): Element | undefined {
  const element = root.elementsFromPoint(x, y).find((each) => each !== shell.root.host && each.getRootNode() === root);
  return (element?.shadowRoot && !element.closest(CONTROLS) && pageElementAt(element.shadowRoot, x, y)) || element;
}

const isControl = (element: Element | undefined) =>
  !!element && (!!element.closest(CONTROLS) || getComputedStyle(element).cursor === "pointer");

function samples(from: number, length: number): number[] {
  const gaps = Math.ceil(length / SAMPLE_PX);
  return Array.from({ length: gaps + 1 }, (_, at) => from + 0.5 + (at * (length - 1)) / gaps);
}

/** At how many points a box covers the app's controls. The count stops at `limit`. */
function coverage({ x, y, width, height }: Box, limit: number): number {
  // It must keep clear of the rest of the overlay, whatever else it then covers.
  for (const own of shell.root.querySelectorAll(".dock, .notice, .mock-card")) {
    const { left, right, top, bottom } = own.getBoundingClientRect();
    if (left < x + width && right > x && top < y + height && bottom > y) return limit;
  }
  let covered = 0;
  for (const across of samples(x, width)) {
    for (const down of samples(y, height)) if (isControl(pageElementAt(document, across, down))) covered++;
    if (covered >= limit) return limit;
  }
  return covered;
}

/** The first of the boxes that covers nothing, or else the one that covers least. */
function clearest(boxes: Box[]): Box | undefined {
  let best = boxes[0];
  let least = Number.POSITIVE_INFINITY;
  for (const box of boxes) {
    const covered = least && coverage(box, least);
    if (covered < least) [best, least] = [box, covered];
  }
  return best;
}

/** Keeps the sign along the screen's edge where it covers none of the app's controls. Returns its clean-up. */
export function keepSignClear(sign: HTMLElement): () => void {
  let spot: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function place() {
    clearTimeout(timer);
    timer = undefined;
    // It must not slip from under a reviewer who is about to press it.
    if (spot !== undefined && (sign.matches(":hover") || picking.peek())) return placeSoon();
    const { offsetWidth: width, offsetHeight: height } = sign;
    const boxes = SPOTS.map(([across = 0, down = 0]) => ({
      x: EDGE_PX + across * (document.documentElement.clientWidth - width - 2 * EDGE_PX),
      y: EDGE_PX + down * (innerHeight - height - 2 * EDGE_PX),
      width,
      height,
    }));
    const box = clearest([boxes[spot ?? 0] as Box, ...boxes]) as Box;
    spot = boxes.indexOf(box);
    sign.style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
  }

  function placeSoon() {
    timer ??= setTimeout(place, CHECK_MS);
  }

  /** It waits for the end of a scroll, or it would jump about as links pass under it. */
  function onScroll() {
    clearTimeout(timer);
    timer = setTimeout(place, CHECK_MS);
  }

  const stopped = new AbortController();
  const changes = new MutationObserver(placeSoon);
  const sizes = new ResizeObserver(place);
  changes.observe(document, { subtree: true, childList: true, attributeFilter: ["class", "hidden", "open"] });
  changes.observe(shell.dock, { attributeFilter: ["class"] });
  for (const each of shell.root.querySelectorAll(".mock-sign, .mock-banner, .notices")) sizes.observe(each);
  addEventListener("resize", place, { signal: stopped.signal });
  addEventListener("scroll", onScroll, { capture: true, passive: true, signal: stopped.signal });
  place();
  return () => {
    clearTimeout(timer);
    stopped.abort();
    changes.disconnect();
    sizes.disconnect();
  };
}
