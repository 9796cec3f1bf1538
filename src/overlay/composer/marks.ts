import type { Box } from "../../review/anchor.ts";
import type { Size } from "../../review/close-up.ts";
import type { Point } from "../pick/geometry.ts";
import { boxBetween } from "../pick/geometry.ts";

export type DrawingTool = "arrow" | "box" | "pen" | "blur";

export interface DrawingMark {
  tool: DrawingTool;
  points: Point[];
}

const INK = "#f0281e";
const MIN_BLUR_BLOCK_PX = 16;
// These two sizes are in line widths, so that they look the same on a picture of any resolution.
const BLUR_BLOCK_SIZE = 6;
const ARROWHEAD_LENGTH = 5;
const ARROWHEAD_RADIANS = 0.5;

/** Replaces an area with blocks so large that no text survives, which a soft blur does not promise. */
function blur(context: CanvasRenderingContext2D, from: Point, to: Point, blockPx: number) {
  const area = boxBetween(from, to);
  const x = Math.floor(area.x);
  const y = Math.floor(area.y);
  const width = Math.ceil(area.width);
  const height = Math.ceil(area.height);
  if (!width || !height) return;
  const small = new OffscreenCanvas(Math.ceil(width / blockPx), Math.ceil(height / blockPx));
  const shrinking = small.getContext("2d") as OffscreenCanvasRenderingContext2D;
  shrinking.imageSmoothingQuality = "high";
  shrinking.drawImage(context.canvas, x, y, width, height, 0, 0, small.width, small.height);
  context.imageSmoothingEnabled = false;
  // Blocks that are partly transparent would let the original show through.
  context.clearRect(x, y, width, height);
  context.drawImage(small, x, y, width, height);
}

function traceLine(context: CanvasRenderingContext2D, points: Point[]) {
  for (const { x, y } of points) context.lineTo(x, y);
}

function traceArrow(context: CanvasRenderingContext2D, from: Point, to: Point, headPx: number) {
  traceLine(context, [from, to]);
  const backwards = Math.atan2(from.y - to.y, from.x - to.x);
  for (const angle of [backwards - ARROWHEAD_RADIANS, backwards + ARROWHEAD_RADIANS]) {
    context.moveTo(to.x, to.y);
    context.lineTo(to.x + Math.cos(angle) * headPx, to.y + Math.sin(angle) * headPx);
  }
}

/** The areas that the marks blur, in fractions of the picture's width and height. */
export function blurredAreas(marks: DrawingMark[], { width, height }: Size): Box[] {
  const share = ({ x, y }: Point) => ({ x: x / width, y: y / height });
  return marks
    .filter(({ tool }) => tool === "blur")
    .map(({ points }) => boxBetween(share(points[0] as Point), share(points.at(-1) as Point)));
}

/** Paints a picture and its marks. `linePx` is the width of a line, in the picture's pixels. */
export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, marks: DrawingMark[], linePx: number): void {
  canvas.width = picture.width;
  canvas.height = picture.height;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  context.strokeStyle = INK;
  context.lineWidth = linePx;
  context.lineCap = "round";
  context.lineJoin = "round";
  for (const { tool, points } of marks) {
    const from = points[0] as Point;
    const to = points.at(-1) as Point;
    context.beginPath();
    if (tool === "blur") blur(context, from, to, Math.max(MIN_BLUR_BLOCK_PX, linePx * BLUR_BLOCK_SIZE));
    else if (tool === "box") context.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    else if (tool === "arrow") traceArrow(context, from, to, linePx * ARROWHEAD_LENGTH);
    else traceLine(context, points);
    context.stroke();
  }
}
