import { scrubUrl } from "../review/secrets/scrub.ts";
import { enteredSecrets, isPrivate, MAX_SECRET_CHARS, startsPrivate } from "./private.ts";
import { innerRoot, isContent, isElement, isText } from "./tree.ts";

/** Text is compared without its white space, which markup and formatters change freely. */
export const squash = (text = "") => text.replace(/\s+/g, "");

export const tidy = (text: string) => text.replace(/\s+/g, " ").trim();

const TRAILING_HIGH_SURROGATE = /[\ud800-\udbff]$/;
const LEADING_LOW_SURROGATE = /^[\udc00-\udfff]/;

/** The first characters of a text, never ending in half an emoji. */
export const head = (text: string, chars: number) => text.slice(0, chars).replace(TRAILING_HIGH_SURROGATE, "");

/** The last characters of a text, never starting with half an emoji. */
export const tail = (text: string, chars: number) => text.slice(-chars).replace(LEADING_LOW_SURROGATE, "");

/** The first characters of a page's words. They are scrubbed before the cut, since half a secret has no known shape. */
export const excerpt = (text: string, chars: number) =>
  head(scrubUrl(text.slice(0, chars + MAX_SECRET_CHARS), enteredSecrets()), chars);

/** The text nodes that a reviewer can read in an element, in order, with a space wherever a box begins or ends. */
export function* readable(element: Element): Generator<Text | " "> {
  if (!isPrivate(element)) yield* read(element);
}

function* read(element: Element): Generator<Text | " "> {
  const { localName } = element;
  if (!isContent(element) || startsPrivate(element) || localName === "textarea") return;
  const { display, visibility } = getComputedStyle(element);
  if (display === "none") return;
  const breaksText = localName === "br" || (display !== "inline" && display !== "contents");
  if (breaksText) yield " ";
  const slotted = (element as HTMLSlotElement).assignedNodes?.();
  const folded = localName === "details" && !element.hasAttribute("open");
  for (const child of slotted?.length ? slotted : (innerRoot(element) ?? element).childNodes) {
    if (folded && child.nodeName !== "SUMMARY") continue;
    if (isElement(child)) yield* read(child);
    else if (isText(child) && visibility !== "hidden") yield child;
  }
  if (breaksText) yield " ";
}

/** Long enough to tell a paragraph from its neighbours, and short enough for a dozen in one comment. */
export const MAX_QUOTE_CHARS = 300;

/** What a reviewer reads in an element, without anything private. */
export function visibleText(element: Element, chars = MAX_QUOTE_CHARS): string {
  let text = "";
  for (const piece of readable(element)) {
    text = (text + (piece === " " ? piece : piece.data)).replace(/\s+/g, " ");
    if (text.length > chars + MAX_SECRET_CHARS) break;
  }
  return excerpt(text.trim(), chars).trim();
}

export function occurrences(text: string, part: string): number[] {
  if (!part) return [];
  const found = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}
