import { visibleText } from "./text.ts";

const MAX_HEADING_CHARS = 80;
const MAX_LEVELS_TO_HEADINGS = 6;

/** The heading of the table's column that an element is in. */
export function columnOf(element: Element): string | undefined {
  const cell = element.closest<HTMLTableCellElement>("td, th");
  if (!cell) return undefined;
  // Libraries put the headings in a table of their own, so that the rows can scroll under them.
  let table: Element | null = cell.closest("table");
  for (let level = 0; table && level < MAX_LEVELS_TO_HEADINGS && !table.querySelector("thead"); level++) {
    table = table.parentElement;
  }
  const headings = table?.querySelector<HTMLTableRowElement>("thead > tr:last-of-type")?.cells;
  const row = cell.parentElement as HTMLTableRowElement;
  if (headings?.length !== row.cells?.length) return undefined;
  const heading = headings?.[cell.cellIndex];
  if (!heading) return undefined;
  return visibleText(heading, MAX_HEADING_CHARS) || undefined;
}
