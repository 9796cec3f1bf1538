import { parentOf } from "./tree.ts";

/** The elements that are one item of a list by their very name. */
export const ROWS = "tr,li,article,[role=row],[role=listitem]";
/** A row's name is among its first words, and this runs at each press. */
const MAX_TEXTS = 16;

/** The row or card that an element belongs to: the nearest that says more than the element itself. */
export function itemOf(element: Element): Element | undefined {
  const text = element.textContent.trim();
  for (let at = parentOf(element); at; at = parentOf(at)) {
    const { localName, classList } = at;
    const holdsTwin = (other: Element | null) =>
      other?.localName === localName &&
      other.classList[0] === classList[0] &&
      other.querySelector(CSS.escape(element.localName)) &&
      other.textContent.includes(text);
    const isItem = at.matches(ROWS) || [at.previousElementSibling, at.nextElementSibling].some(holdsTwin);
    if (isItem && at.textContent.trim() !== text) return at;
  }
}

/** Outside a list, the part of the page that says what an element is about. */
export const sectionOf = (element: Element): Node =>
  element.closest(":has(>h1,>h2,>h3,>h4,>p)") ?? element.parentNode ?? element;

/** The first pieces of text in an item, whether private, hidden or neither. */
export function textsIn(item: Node, max = MAX_TEXTS): Text[] {
  const texts: Text[] = [];
  const walker = document.createTreeWalker(item, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text && texts.length < max; text = walker.nextNode()) {
    if (text.textContent?.trim()) texts.push(text as Text);
  }
  return texts;
}
