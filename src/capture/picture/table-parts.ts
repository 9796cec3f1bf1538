const SIDES = ["top", "right", "bottom", "left"];
/** How far twice a measured half of a line can be from the line's width, since the measurements are rounded. */
const ROUNDING_PX = 2;

/**
 * The widths of the lines around a cell with collapsed borders, from the top and clockwise. A line is the cell's own
 * border unless another part of the table overrules that, and then only the room that it takes tells its width.
 */
export function linesAround(cell: HTMLElement, style: CSSStyleDeclaration): number[] {
  const { clientTop, clientLeft, clientWidth, clientHeight, offsetWidth, offsetHeight } = cell;
  const halves = [
    clientTop,
    offsetWidth - clientWidth - clientLeft,
    offsetHeight - clientHeight - clientTop,
    clientLeft,
  ];
  return halves.map((half, at) => {
    const own = Number.parseFloat(style.getPropertyValue(`border-${SIDES[at]}-width`));
    // Too thin is the safe side, because text wraps anew in a box that is a fraction too narrow.
    return Math.abs(2 * half - own) > ROUNDING_PX ? Math.max(0, 2 * half - ROUNDING_PX) : own;
  });
}

/** A part of a table that sticks or is shifted takes its background along, and leaves its shared lines behind. */
export const isMovedPart = ({ position, transform }: CSSStyleDeclaration) =>
  position === "sticky" || transform !== "none";

/** The class by which a table's backdrop knows a part that it paints for: `t`, or `m` if that has moved. */
export function partClass(style: CSSStyleDeclaration): string {
  if (!/^table-(?!caption)/.test(style.display)) return "";
  return isMovedPart(style) ? "m" : "t";
}
