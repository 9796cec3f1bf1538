import { isPrivate } from "../anchor/private.ts";
import { readable } from "../anchor/text.ts";
import { childrenOf, parentOf, viewportBox } from "../anchor/tree.ts";
import type { Box } from "../review/anchor.ts";

/** A word that the screenshot shows, or that an element in it stands for, and where in the viewport it is. */
export interface ScreenWord extends Box {
  text: string;
  /** Set for the name of a picture or an icon, which cannot be read in the screenshot. */
  isName?: boolean;
}

const NAMING_ATTRIBUTES = ["alt", "title", "aria-label"];

const isInView = ({ x, y, width, height }: Box) =>
  width > 0 && x + width > 0 && y + height > 0 && x < innerWidth && y < innerHeight;

function* wordsOfText(node: Text, range: Range): Generator<ScreenWord> {
  const holder = parentOf(node);
  if (!holder) return;
  range.selectNodeContents(node);
  if (!isInView(viewportBox(holder, range))) return;
  for (const { 0: text, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + text.length);
    yield { text, ...viewportBox(holder, range) };
  }
}

/** What fields hold, and the names of pictures and icons, none of which is in a text node of its own. */
function* wordsOfElements(element: Element): Generator<ScreenWord> {
  const { value, selectedOptions } = element as HTMLSelectElement;
  const isField = element.matches("input,textarea,select");
  const names = NAMING_ATTRIBUTES.flatMap((name) => element.getAttribute(name) ?? []);
  const texts = isField ? [value, selectedOptions?.[0]?.label ?? ""] : names;
  const isWordless = texts.length > 0 && (isField || !element.textContent.trim());
  if (isWordless && !isPrivate(element)) yield { text: texts.join(" "), isName: !isField, ...viewportBox(element) };
  for (const child of childrenOf(element)) yield* wordsOfElements(child);
}

/** The words in view. They stay in the browser, so that a blur can later tell which words it has covered. */
export function screenWords(): ScreenWord[] {
  // One range serves for all, since the browser keeps each one up to date until it is collected.
  const range = new Range();
  const inText = [...readable(document.body)].flatMap((piece) => (piece === " " ? [] : [...wordsOfText(piece, range)]));
  return [...inText, ...wordsOfElements(document.body)].filter(isInView);
}
