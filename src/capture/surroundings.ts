import { itemOf, sectionOf, textsIn } from "../anchor/item.ts";
import { isMarkedPrivate } from "../anchor/marked-private.ts";

/** A copy of what tells an element from its look-alikes, since a framework gives a deleted row's elements to the next. */
export interface Surroundings {
  attributes: Node[];
  /** What the reviewer can read in its row or card, or else in its section. Nothing private or typed. */
  words: string[];
  /** The words of each row of its list, its own too. They stay in memory. Undefined outside a list. */
  rows: string[][] | undefined;
}

const isReadable = (text: Text) =>
  !isMarkedPrivate(text) && text.parentElement?.offsetWidth && !text.parentElement.matches(":read-write");
const dataOf = ({ data }: Text) => data;

export function surroundingsOf(element: Element): Surroundings {
  const item = itemOf(element);
  return {
    attributes: [...element.attributes].map((attribute) => attribute.cloneNode()),
    words: textsIn(item ?? sectionOf(element))
      .filter(isReadable)
      .map(dataOf),
    rows: item && [...(item.parentNode as ParentNode).children].map((row) => textsIn(row).map(dataOf)),
  };
}
