import type { Box } from "../../review/anchor.ts";
import { shell } from "../state/shell.ts";

const MARGIN_PX = 8;
/** Everything of Maple's that has a control in it. */
const OBSTACLES = ".card, .pick-bar, .dock, .mock-sign, .mock-card";

const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The place nearest to `home` that is on the screen and clear of all obstacles. */
function nearestFree(home: Box, obstacles: Box[], screen: Box): Box | undefined {
  const { width, height } = home;
  const along = (start: "x" | "y", size: "width" | "height") =>
    [
      home[start],
      ...obstacles.flatMap((each) => [each[start] - home[size] - MARGIN_PX, each[start] + each[size] + MARGIN_PX]),
    ].filter((at) => at >= screen[start] && at + home[size] <= screen[start] + screen[size]);
  const distance = ({ x, y }: Box) => Math.hypot(x - home.x, y - home.y);
  return along("x", "width")
    .flatMap((x) => along("y", "height").map((y) => ({ x, y, width, height })))
    .filter((place) => !obstacles.some((each) => overlap(place, each)))
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Where an element is laid out, without its `translate` or the slide with which it enters. */
const layoutBox = ({ offsetLeft, offsetTop, offsetWidth, offsetHeight }: HTMLElement): Box => ({
  x: offsetLeft,
  y: offsetTop,
  width: offsetWidth,
  height: offsetHeight,
});

/** The room that the panel has given up to the notices. */
let panelGavePx = 0;

function obstacleBox(element: HTMLElement, isAtTop: boolean): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  const gavePx = element.matches(".panel") && element.style.marginBlock ? panelGavePx : 0;
  return { x, y: isAtTop ? y - gavePx : y, width, height: height + gavePx };
}

function isShown(element: HTMLElement): boolean {
  const { visibility, clipPath } = getComputedStyle(element);
  return visibility === "visible" && clipPath === "none";
}

function place(notices: HTMLElement) {
  const isAtTop = !!notices.closest(".top");
  const home = layoutBox(notices);
  const shown = [...shell.root.querySelectorAll<HTMLElement>(OBSTACLES)].filter(isShown);
  const boxes = (elements: HTMLElement[]) => elements.map((element) => obstacleBox(element, isAtTop));
  const { offsetLeft: x = 0, offsetTop: y = 0, width = innerWidth, height = innerHeight } = visualViewport ?? {};
  const screen = { x, y, width, height };
  // Where there is room, they also keep off the pins, and off the outline of what a card is about.
  const marked = boxes([...shell.root.querySelectorAll<HTMLElement>(".views:has(.floating) .pins > *")]);
  function placeAmong(obstacles: Box[]) {
    const clear = nearestFree(home, obstacles, screen);
    const under = marked.filter((each) => clear && overlap(clear, each));
    return (under.length > 0 && nearestFree(home, [...obstacles, ...under], screen)) || clear;
  }
  let free = home.height ? placeAmong(boxes(shown)) : home;

  // On a phone the panel fills the screen, so it gets shorter.
  const panel = shown.find((element) => element.matches(".panel"));
  const neededPx = home.height + MARGIN_PX;
  let takesFromPanel = false;
  if (panel && !free && neededPx < screen.height / 2) {
    const whole = obstacleBox(panel, isAtTop);
    const shorter = { ...whole, y: isAtTop ? whole.y + neededPx : whole.y, height: whole.height - neededPx };
    free = placeAmong([...boxes(shown.filter((element) => element !== panel)), shorter]);
    takesFromPanel = !!free;
  }
  panelGavePx = takesFromPanel ? neededPx : 0;
  const margins = isAtTop ? `${panelGavePx}px 0` : `0 ${panelGavePx}px`;
  if (panel) panel.style.marginBlock = takesFromPanel ? margins : "";

  notices.style.translate = free ? `${free.x - home.x}px ${free.y - home.y}px` : "";
  // Only notices that cover nothing come out from behind a modal card's backdrop.
  notices.style.zIndex = free ? "8" : "";
}

let watched: HTMLElement | undefined;

/** From now on, moves the notices clear of the cards and bars. Where there is no room, they stay behind those. */
export function placeNotices(notices: HTMLElement): void {
  if (watched === notices) return;
  watched = notices;
  const { root, signal } = shell;
  const sizes = new ResizeObserver(() => requestAnimationFrame(update));
  const changes = new MutationObserver((records) => {
    // Pins move at every frame of a scroll.
    if (records.some(({ target }) => !(target as Element).closest?.(".pins"))) update();
  });
  const measured = new Set<Element>();
  function update() {
    if (signal.aborted) return;
    for (const element of measured) {
      if (element.isConnected) continue;
      sizes.unobserve(element);
      measured.delete(element);
    }
    for (const element of root.querySelectorAll(`${OBSTACLES}, .notices`)) {
      if (!measured.has(element)) sizes.observe(element);
      measured.add(element);
    }
    place(notices);
    changes.takeRecords();
  }
  changes.observe(root, { subtree: true, childList: true, attributeFilter: ["style", "class"] });
  addEventListener("resize", update, { signal });
  root.addEventListener("animationend", update, { signal });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    changes.disconnect();
  });
  update();
}
