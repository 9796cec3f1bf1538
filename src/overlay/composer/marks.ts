import type { Point } from "../pick/hit.ts";

export type Tool = "arrow" | "box" | "pen" | "blur";

export interface Mark {
  tool: Tool;
  points: Point[];
}

const INK = "#f0281e";

/** Replaces an area with blocks so large that no text survives, which a soft blur does not promise. */
function blur(context: CanvasRenderingContext2D, from: Point, to: Point, blockPx: number) {
  const [x, y] = [Math.floor(Math.min(from.x, to.x)), Math.floor(Math.min(from.y, to.y))];
  const [width, height] = [Math.ceil(Math.abs(to.x - from.x)), Math.ceil(Math.abs(to.y - from.y))];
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

/** Paints a picture and its marks. `unitPx` is the width of a line, in the picture's pixels. */
export function paint(canvas: HTMLCanvasElement, picture: ImageBitmap, marks: Mark[], unitPx: number): void {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  Object.assign(context, { strokeStyle: INK, lineWidth: unitPx, lineCap: "round", lineJoin: "round" });
  for (const { tool, points } of marks) {
    const [from, to] = [points[0], points.at(-1)] as [Point, Point];
    context.beginPath();
    if (tool === "blur") blur(context, from, to, Math.max(16, unitPx * 6));
    else if (tool === "box") context.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    else for (const { x, y } of tool === "pen" ? points : [from, to]) context.lineTo(x, y);
    for (const turn of tool === "arrow" ? [-0.5, 0.5] : []) {
      const angle = Math.atan2(from.y - to.y, from.x - to.x) + turn;
      context.moveTo(to.x, to.y);
      context.lineTo(to.x + Math.cos(angle) * unitPx * 5, to.y + Math.sin(angle) * unitPx * 5);
    }
    context.stroke();
  }
}
