import { columnOf } from "../anchor/column.ts";
import { excerpt, readable, tidy, visibleText } from "../anchor/text.ts";
import { placeOfElement } from "../anchor/uses/choose.ts";

/** An ancestor with more text than this is a section of the page, and no longer one item of a list. */
const MAX_ITEM_CHARS = 120;
const MAX_LEVELS = 5;

/** The first words of the item that an icon or a card belongs to, by which its entry in a list can be found. */
export function wordsBeside(element: Element): string | undefined {
  let at: Element | null = element;
  for (let level = 0; at && level < MAX_LEVELS; level++, at = at.parentElement) {
    const all = visibleText(at, MAX_ITEM_CHARS + 1);
    if (all.length > MAX_ITEM_CHARS) return undefined;
    const first = [...readable(at)].find((piece) => piece !== " " && /\p{L}{2}/u.test(piece.data));
    const words = first && first !== " " ? excerpt(tidy(first.data), MAX_ITEM_CHARS) : undefined;
    if (!words) continue;
    // If these are all of the element's own words, the comment has them already as its quote.
    return level === 0 && words === all ? undefined : words;
  }
  return undefined;
}

/** The column's heading, if one source line renders all the cells of a row, since the line cannot say which was meant. */
export function columnToFind(element: Element): string | undefined {
  const cell = element.closest("td, th");
  const other = cell?.previousElementSibling ?? cell?.nextElementSibling;
  if (!other) return undefined;
  const source = placeOfElement(element)?.source;
  return source && source === placeOfElement(other)?.source ? columnOf(element) : undefined;
}
