import type { SurveyedElement } from "./survey.ts";
import { linesAround } from "./table-parts.ts";

/** A box in the copy: where its centre is on the screen, its size before any transform, and all that turns or scales it. */
export interface BoxSpace {
  centre: DOMPoint;
  width: number;
  height: number;
  matrix: DOMMatrix;
  /** Its children are measured from inside these borders. */
  border: { left: number; top: number };
  /** What keeps a cell clear of the lines that it shares, which its table paints. */
  css?: string;
}

export const pixels = (length: string) => Number.parseFloat(length) || 0;

const centreOf = ({ x, y, width, height }: DOMRect) => new DOMPoint(x + width / 2, y + height / 2);

export function viewportSpace(width: number, height: number): BoxSpace {
  return {
    centre: new DOMPoint(width / 2, height / 2),
    width,
    height,
    matrix: new DOMMatrix(),
    border: { left: 0, top: 0 },
  };
}

/** How an element is turned and scaled. Translation is left out, because the measured position includes it. */
export function transformOf({ transform, rotate, scale, zoom }: CSSStyleDeclaration): DOMMatrix {
  const turned = /^\S+deg$/.test(rotate) ? pixels(rotate) : 0;
  const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(pixels);
  const { a, b, c, d } = new DOMMatrix()
    .rotate(turned)
    .scale(x, y)
    .scale(pixels(zoom) || 1)
    .multiply(new DOMMatrix(transform));
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

export function spaceOf({ element, rect }: SurveyedElement, style: CSSStyleDeclaration, matrix: DOMMatrix): BoxSpace {
  const border = { left: pixels(style.borderLeftWidth), top: pixels(style.borderTopWidth) };
  const space: BoxSpace = { centre: centreOf(rect), width: rect.width, height: rect.height, matrix, border };
  if (!matrix.isIdentity) {
    const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } = element as HTMLElement;
    // Offsets are rounded, and text wraps anew in a box that is a fraction too narrow.
    const upright = !matrix.b && !matrix.c;
    space.width = upright ? Math.abs(rect.width / matrix.a) + 0.01 : offsetWidth;
    space.height = upright ? Math.abs(rect.height / matrix.d) : offsetHeight;
  }
  // A collapsed border is shared with the neighbour, and only half of it is inside the measured box.
  if (style.borderCollapse === "collapse" && style.display === "table-cell") {
    const widths = linesAround(element as HTMLElement, style);
    const [top = 0, right = 0, bottom = 0, left = 0] = widths;
    space.css = `border-width:${widths.join("px ")}px;background-clip:padding-box;`;
    space.border = { left, top };
    space.width += (left + right) / 2;
    space.height += (top + bottom) / 2;
    space.centre = new DOMPoint(space.centre.x + (right - left) / 4, space.centre.y + (bottom - top) / 4);
  }
  return space;
}

export const sized = ({ width, height }: Pick<BoxSpace, "width" | "height">) =>
  `box-sizing:border-box;width:${width}px;height:${height}px;min-width:0;min-height:0;max-width:none;max-height:none;`;

/**
 * CSS that puts a box where it was measured. The parent is a grid of one cell and the margins do the moving, since
 * making everything absolute would change what is painted over what.
 */
export function placedIn(parent: BoxSpace, box: Pick<BoxSpace, "centre" | "width" | "height">): string {
  const offset = new DOMPoint(box.centre.x - parent.centre.x, box.centre.y - parent.centre.y);
  const { x, y } = offset.matrixTransform(parent.matrix.inverse());
  const left = x + (parent.width - box.width) / 2 - parent.border.left;
  const top = y + (parent.height - box.height) / 2 - parent.border.top;
  return `${sized(box)}grid-area:1/1;place-self:start;inset:auto;float:none;order:0;margin:${top}px 0 0 ${left}px;`;
}

export const PLACES_CHILDREN =
  "display:grid;grid-template:0/0;place-content:start;gap:0;padding:0;direction:ltr;writing-mode:horizontal-tb;";
