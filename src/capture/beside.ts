import { columnOf } from "../anchor/column.ts";
import { readable, tidy, visibleText } from "../anchor/text.ts";
import { placeOfElement } from "../anchor/uses/choose.ts";

/** Around an element, more words than this are a section of the page, and no longer one item of a list. */
const MAX_ITEM_CHARS = 120;
const MAX_LEVELS = 5;

/** The first words of the item that an icon or a card belongs to, by which its entry in a list can be found. */
export function wordsBeside(element: Element): string | undefined {
  let at: Element | null = element;
  for (let level = 0; at && level < MAX_LEVELS; level++, at = at.parentElement) {
    const all = visibleText(at, MAX_ITEM_CHARS + 1);
    if (all.length > MAX_ITEM_CHARS) return undefined;
    const first = [...readable(at)].find((piece) => piece !== " " && /\p{L}{2}/u.test(piece.data));
    const words = first && first !== " " ? tidy(first.data) : undefined;
    // An element's own words are its quote.
    if (words) return level === 0 && words === all ? undefined : words;
  }
  return undefined;
}

/** Where one line makes all the cells of a row, only the column says which was meant. */
export function columnToFind(element: Element): string | undefined {
  const cell = element.closest("td, th");
  const other = cell?.previousElementSibling ?? cell?.nextElementSibling;
  const [own, ofOther] = other ? [element, other].map((each) => placeOfElement(each)?.source) : [];
  return own && own === ofOther ? columnOf(element) : undefined;
}
