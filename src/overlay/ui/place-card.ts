import type { Box } from "../../review/anchor.ts";
import type { Point } from "../pick/geometry.ts";
import { PIN_PX } from "../pins/measure.ts";
import { anchorsHere, type PinPlace, places } from "../pins/places.ts";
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

/** With no pin in sight, the card stays where it is, which at first is near the top middle. */
function restingPoint(card: HTMLElement, area: Box): Point {
  if (hasBeenPlaced(card)) return { x: card.offsetLeft, y: card.offsetTop };
  return { x: area.x + (area.width - card.offsetWidth) / 2, y: area.height / 5 };
}

/** The first side of a box that has room for the card: right, below, above or left. Or else the one that lacks least. */
function besideBox({ offsetWidth, offsetHeight }: HTMLElement, { x, y, width, height }: Box, area: Box): Point {
  const alignedRight = x + width - offsetWidth;
  const sides = [
    { x: x + width + GAP_PX, y, lacks: offsetWidth - (area.x + area.width - x - width) },
    { x: alignedRight, y: y + height + GAP_PX, lacks: offsetHeight - (area.y + area.height - y - height) },
    { x: alignedRight, y: y - GAP_PX - offsetHeight, lacks: offsetHeight - (y - area.y) },
    { x: x - GAP_PX - offsetWidth, y, lacks: offsetWidth - (x - area.x) },
  ];
  return sides.find(({ lacks }) => lacks <= -2 * GAP_PX) ?? sides.reduce((a, b) => (b.lacks < a.lacks ? b : a));
}

const within = (start: number, size: number, from: number, room: number) =>
  `${Math.round(Math.max(from + GAP_PX, Math.min(start, from + room - GAP_PX - size)))}px`;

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

/**
 * After a page load, a card may open before its element has been looked for. It keeps out of sight for that moment,
 * since a click that is aimed at it would land on something else once it has moved.
 */
function awaitSearch(card: HTMLElement, id: string) {
  const isShowing = hasBeenPlaced(card) && !card.hasAttribute("data-awaits-search");
  card.toggleAttribute("data-awaits-search", !isShowing && anchorsHere.peek().has(id) && !places.peek().has(id));
}

/** Keeps a card under the pointer through a press that moves its element, since another press is likely to follow. */
export function holdCard({ target }: Event): void {
  (target as Element).closest(".card")?.toggleAttribute("data-held", !isNarrow());
}

/** Nor does an element that turns up late, as an app's data arrives, pull its card from under the pointer. */
function isHeldByPointer(card: HTMLElement, id: string): boolean {
  const isHeld = card.hasAttribute("data-held") && card.matches(":hover");
  card.toggleAttribute("data-held", isHeld || !places.peek().get(id));
  return isHeld;
}

function placeToFollow(card: HTMLElement, id: string): PinPlace {
  const place = places.value.get(id);
  awaitSearch(card, id);
  return (!isHeldByPointer(card, id) && place) || {};
}

/** Puts a card beside a comment's element or a fixed place, clear of the dock and the panel. */
export function placeCard(card: HTMLElement, beside: string | PinPlace): void {
  const { box, tip } = typeof beside === "string" ? placeToFollow(card, beside) : beside;
  // The panel is hidden where it would cover what the card is about.
  const isShort = innerHeight <= SHORT_PX;
  const hidesPanel = isNarrow() || isShort || (!!tip && isBehindPanel(tip));
  card.toggleAttribute("data-over-panel", hidesPanel);
  fitSheet(card, tip && aroundPin(tip, box));

  const area = freeArea(side.value && !hidesPanel ? PANEL_PX : 0, isShort ? 0 : DOCK_PX);
  const { x, y } = tip ? besideBox(card, aroundPin(tip, box), area) : restingPoint(card, area);
  card.style.left = within(x, card.offsetWidth, area.x, area.width);
  card.style.top = within(y, card.offsetHeight, area.y, area.height);
}
