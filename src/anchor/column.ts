import { visibleText } from "./text.ts";

const MAX_HEADING_CHARS = 80;

/** The heading of the table's column that an element is in. */
export function columnOf(element: Element): string | undefined {
  const cell = element.closest<HTMLTableCellElement>("td, th");
  // Libraries put the headings in a table of their own, so that the rows can scroll under them.
  let table = cell?.closest("table") as Element | null | undefined;
  for (let up = 0; table && up < 6 && !table.querySelector("thead"); up++) table = table.parentElement;
  const heading = table?.querySelector<HTMLTableRowElement>("thead > tr:last-of-type");
  const isAligned = cell && heading?.cells.length === (cell.parentElement as HTMLTableRowElement).cells?.length;
  const own = isAligned && heading?.cells[cell.cellIndex];
  return (own && visibleText(own, MAX_HEADING_CHARS)) || undefined;
}
