import { readable } from "../anchor/text.ts";
import { restyle } from "./restyle.ts";

/** The styles that show only in an element's words, each with a value that no page has. */
const UNLIKELY: Record<string, string> = {
  color: "#010203",
  "font-size": "97px",
  "font-weight": "123",
  "line-height": "97px",
};

/** What draws an element's words. An icon takes their colour. */
function holdersIn(element: Element, property: string): Element[] {
  const ofWords = [...readable(element)].flatMap((piece) =>
    piece !== " " && piece.data.trim() ? (piece.parentElement ?? []) : [],
  );
  return [...new Set([...ofWords, ...(property === "color" ? element.querySelectorAll("svg") : [])])];
}

/**
 * The value that the reader sees, where the elements inside may have their own. A fix may be on a label in a button,
 * and a fix on the button may be hidden by its label.
 */
export function valueInWords(element: Element, property: string, isWanted: (value: string) => boolean): string {
  const valueOn = (each: Element) => getComputedStyle(each).getPropertyValue(property);
  const own = valueOn(element);
  const unlikely = UNLIKELY[property];
  const holders = unlikely ? holdersIn(element, property) : [];
  const values = holders.map(valueOn);
  const [first] = values;
  if (!unlikely || !first) return own;
  if (values.every(isWanted)) return first;
  if (!isWanted(own) || values.some(isWanted)) return own;

  const unstyle = restyle(element, { [property]: { from: own, to: unlikely } });
  const isInherited = holders.some((holder, at) => valueOn(holder) !== values[at]);
  unstyle();
  return isInherited ? own : first;
}
