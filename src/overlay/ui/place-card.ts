import { computePosition, flip, offset, type Platform, shift } from "@floating-ui/core";
import type { Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import { PIN_PX } from "../pins/measure.ts";
import { places } from "../pins/places.ts";
import { dockIs, isNarrow, side } from "../state/view.ts";

const PANEL_PX = 392;
const DOCK_PX = 76;
const GAP_PX = 12;

const hasBeenPlaced = (card: HTMLElement) => card.style.left !== "";

function isBehindPanel(tip: Point): boolean {
  if (dockIs("left")) return tip.x < PANEL_PX;
  return tip.x + PIN_PX > document.documentElement.clientWidth - PANEL_PX;
}

/** The part of the screen that neither the dock nor the panel takes. */
function freeArea(panelPx: number): Box {
  return {
    x: dockIs("left") ? panelPx : 0,
    y: dockIs("top") ? DOCK_PX : 0,
    width: document.documentElement.clientWidth - panelPx,
    height: innerHeight - DOCK_PX,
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

/** Puts a card beside its comment's element, clear of the dock and the panel. */
export async function placeCard(card: HTMLElement, id: string): Promise<void> {
  const { box, tip } = places.value.get(id) ?? {};
  // The panel is hidden where it would cover what the card is about.
  const hidesPanel = isNarrow() || (!!tip && isBehindPanel(tip));
  card.toggleAttribute("data-over-panel", hidesPanel);
  // On a phone the card is a sheet, which goes to the end of the screen that is further from the pin.
  if (tip && !hasBeenPlaced(card)) card.toggleAttribute("data-sheet-at-top", tip.y > innerHeight / 2);

  const area = freeArea(side.value && !hidesPanel ? PANEL_PX : 0);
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
