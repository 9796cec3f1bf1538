import { computePosition, flip, offset, type Platform, shift } from "@floating-ui/core";
import type { Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import { PIN_PX } from "../pins/measure.ts";
import { places } from "../pins/places.ts";
import { dockIs, isNarrow, side } from "../state/view.ts";

const PANEL_PX = 392;
const DOCK_PX = 76;
const GAP_PX = 12;
/** On a screen no higher than this, a card may cover the dock, and the panel is nearly as wide as the screen. */
const SHORT_PX = 500;
/** A sheet needs this much to be of use, so it covers a part of an element that leaves less. */
const MIN_SHEET_PX = 280;

const hasBeenPlaced = (card: HTMLElement) => card.style.left !== "";

/** Where the screen ends, or a phone's keyboard begins. */
function visibleBottom(): number {
  const { height, offsetTop } = visualViewport as VisualViewport;
  return height + offsetTop;
}

function isBehindPanel(tip: Point): boolean {
  if (dockIs("left")) return tip.x < PANEL_PX;
  return tip.x + PIN_PX > document.documentElement.clientWidth - PANEL_PX;
}

/** The part of the screen that neither the dock nor the panel takes. */
function freeArea(panelPx: number, dockPx: number): Box {
  return {
    x: dockIs("left") ? panelPx : 0,
    y: dockIs("top") ? dockPx : 0,
    width: document.documentElement.clientWidth - panelPx,
    height: visibleBottom() - dockPx,
  };
}

/** The box around a pin and, if it has one, its element. */
function aroundPin(tip: Point, element: Box | undefined): Box {
  const x = element?.x ?? tip.x;
  const y = tip.y - PIN_PX;
  return { x, y, width: tip.x + PIN_PX - x, height: element ? element.y + element.height - y : PIN_PX };
}

/** With no pin in sight, the card is put beside a point that leaves it where it is, or at first near the top middle. */
function restingPoint(card: HTMLElement, area: Box): Box {
  const { x, y } = hasBeenPlaced(card)
    ? { x: card.offsetLeft, y: card.offsetTop }
    : { x: area.x + (area.width - card.offsetWidth) / 2, y: area.height / 5 };
  return { x: x - GAP_PX, y, width: 0, height: 0 };
}

/**
 * On a phone a card is a sheet at one end of the screen, and no higher than leaves its element in view. The page is
 * never scrolled for it. It changes ends only when its own has too little room, so that it does not jump about.
 */
function fitSheet(card: HTMLElement, element: Box | undefined) {
  const bottom = visibleBottom();
  const above = element ? element.y : bottom;
  const below = element ? bottom - element.y - element.height : bottom;
  let isAtTop = card.hasAttribute("data-sheet-at-top");
  if (!hasBeenPlaced(card) || (isAtTop ? above : below) < MIN_SHEET_PX) isAtTop = above > below;
  card.toggleAttribute("data-sheet-at-top", isAtTop);
  const room = Math.min(bottom, Math.max(isAtTop ? above : below, MIN_SHEET_PX));
  card.style.setProperty("--sheet-room", `${room - GAP_PX}px`);
}

/** Puts a card beside its comment's element, clear of the dock and the panel. */
export async function placeCard(card: HTMLElement, id: string): Promise<void> {
  const { box, tip } = places.value.get(id) ?? {};
  // The panel is hidden where it would cover what the card is about.
  const isShort = innerHeight <= SHORT_PX;
  const hidesPanel = isNarrow() || isShort || (!!tip && isBehindPanel(tip));
  card.toggleAttribute("data-over-panel", hidesPanel);
  fitSheet(card, tip && aroundPin(tip, box));

  const area = freeArea(side.value && !hidesPanel ? PANEL_PX : 0, isShort ? 0 : DOCK_PX);
  const floating = { x: 0, y: 0, width: card.offsetWidth, height: card.offsetHeight };
  const reference = tip ? aroundPin(tip, box) : restingPoint(card, area);
  const platform: Platform = {
    getElementRects: () => ({ reference, floating }),
    getClippingRect: () => area,
    getDimensions: () => floating,
  };
  const position = await computePosition(reference, card, {
    platform,
    placement: "right-start",
    middleware: [
      offset(GAP_PX),
      tip && flip({ padding: GAP_PX, crossAxis: false, fallbackPlacements: ["bottom-end", "top-end", "left-start"] }),
      shift({ padding: GAP_PX, crossAxis: true }),
    ],
  });
  card.style.left = `${Math.round(position.x)}px`;
  card.style.top = `${Math.round(position.y)}px`;
}
