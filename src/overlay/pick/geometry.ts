import type { Box } from "../../review/anchor.ts";

export interface Point {
  x: number;
  y: number;
}

/** A hand that rests on the mouse moves it a little. */
export const JITTER_PX = 3;

export const boxContains = (box: Box | DOMRect, { x, y }: Point) =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

/** The box that has these two points at opposite corners. */
export function boxBetween(from: Point, to: Point): Box {
  return {
    x: Math.min(from.x, to.x),
    y: Math.min(from.y, to.y),
    width: Math.abs(to.x - from.x),
    height: Math.abs(to.y - from.y),
  };
}

/** The horizontal or the vertical distance between two points, whichever is larger. */
export const axisDistance = (from: Point, to: Point) => Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));

/** The part that two boxes share. Its width or height is negative if they do not meet. */
export function overlap(first: Box, second: Box): Box {
  const x = Math.max(first.x, second.x);
  const y = Math.max(first.y, second.y);
  const right = Math.min(first.x + first.width, second.x + second.width);
  const bottom = Math.min(first.y + first.height, second.y + second.height);
  return { x, y, width: right - x, height: bottom - y };
}
