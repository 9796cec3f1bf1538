import { isPrivate, startsPrivate } from "./private.ts";
import { innerRoot, isContent } from "./tree.ts";

/** Text is compared without its white space, which markup and formatters change freely. */
export const squash = (text = "") => text.replace(/\s+/g, "");

export const tidy = (text: string) => text.replace(/\s+/g, " ").trim();

/** The first characters of a text, never ending in half an emoji. */
export const head = (text: string, chars: number) => text.slice(0, chars).replace(/[\ud800-\udbff]$/, "");

export const tail = (text: string, chars: number) => text.slice(-chars).replace(/^[\udc00-\udfff]/, "");

/** The text nodes that a reviewer can read in an element, in order, with a space wherever a box begins or ends. */
export function* readable(element: Element): Generator<Text | " "> {
  if (!isPrivate(element)) yield* read(element);
}

function* read(element: Element): Generator<Text | " "> {
  const { localName } = element;
  if (!isContent(element) || startsPrivate(element) || localName === "textarea") return;
  const { display, visibility } = getComputedStyle(element);
  if (display === "none") return;
  const apart = localName === "br" || !/^(inline|contents)$/.test(display);
  if (apart) yield " ";
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  const folded = localName === "details" && !element.hasAttribute("open");
  for (const child of slotted?.length ? slotted : (innerRoot(element) ?? element).childNodes) {
    if (folded && child.nodeName !== "SUMMARY") continue;
    if (child.nodeType === 1) yield* read(child as Element);
    else if (child.nodeType === 3 && visibility !== "hidden") yield child as Text;
  }
  if (apart) yield " ";
}

/** Long enough to tell a paragraph from its neighbours, and short enough for a dozen in one comment. */
export const MAX_QUOTE_CHARS = 300;

/** What a reviewer reads in an element, without anything private. */
export function visibleText(element: Element, chars = MAX_QUOTE_CHARS): string {
  let text = "";
  for (const piece of readable(element)) {
    text = (text + (piece === " " ? piece : piece.data)).replace(/\s+/g, " ");
    if (text.length > chars + 1) break;
  }
  return head(text.trim(), chars).trim();
}

export function occurrences(text: string, part: string): number[] {
  const found = [];
  for (let at = part ? text.indexOf(part) : -1; at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}
