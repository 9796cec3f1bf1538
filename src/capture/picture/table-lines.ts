const SIDES = ["top", "right", "bottom", "left"] as const;

/**
 * The lines around a part of a table with collapsed borders. Each is the widest border that lies on that edge, be it of
 * a neighbouring cell, a row, a group of rows or the table. A table paints its lines last, but the copy paints box by
 * box, so `css` keeps the part's background off the lines of others.
 */
export function linesAround(element: Element) {
  const table = element.closest("table");
  const index = element.closest("tr")?.rowIndex ?? 0;
  const { cellIndex, rowSpan = 1 } = element as HTMLTableCellElement;
  const beside: Record<string, Element | null> = {
    left: element.previousElementSibling,
    right: element.nextElementSibling,
  };
  const parts: (Element | null | undefined)[] = [element, table];
  for (const step of [-1, 0, rowSpan - 1, rowSpan]) {
    const row = table?.rows[index + step];
    if (row) parts.push(row, row.parentElement, row.cells[cellIndex]);
  }
  let css = "";
  const widths = SIDES.map((edge, at) => {
    let widest = 0;
    for (const part of [...parts, beside[edge]]) {
      if (!part) continue;
      for (const side of [edge, SIDES.at(at - 2) as typeof edge]) {
        const width = Number.parseFloat(getComputedStyle(part).getPropertyValue(`border-${side}-width`));
        if (
          width > widest &&
          Math.abs(part.getBoundingClientRect()[side] - element.getBoundingClientRect()[edge]) <= width
        ) {
          widest = width;
          if (part !== element) css += `border-${edge}:${width}px solid #0000;background-clip:padding-box;`;
        }
      }
    }
    return widest;
  });
  return { widths, css };
}
