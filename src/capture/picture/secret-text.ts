import { enteredSecrets } from "../../anchor/private.ts";
import { MASK } from "../../review/secrets/mask.ts";
import { maskSecrets } from "../../review/secrets/scrub.ts";
import { isTextChild, type SurveyedElement, type SurveyedPage } from "./survey.ts";

/**
 * The text nodes in view that hold a secret or part of one, each with its text masked. The page is read as one text,
 * because a key or a card number is often split over several elements.
 */
export function secretTextIn(top: SurveyedPage): Map<Text, string> {
  const starts = new Map<Text, number>();
  let text = "";

  function read({ element, inView, children, frame }: SurveyedElement) {
    if (!inView && element.localName !== "wbr") {
      text += "\n";
      return;
    }
    const isInline = element.localName !== "br" && /^(inline|contents)$/.test(getComputedStyle(element).display);
    // Spans side by side read as one line, as the groups of a card's number do.
    const isSpan = element.localName === "span";
    if (!isInline) text += isSpan ? " " : "\n";
    if (frame) readPage(frame);
    for (const child of children) {
      if (isTextChild(child)) {
        starts.set(child, text.length);
        text += child.data;
      } else read(child);
    }
    if (!isInline && !isSpan) text += "\n";
  }
  function readPage({ root, topLayer }: SurveyedPage) {
    [root, ...topLayer].forEach(read);
  }

  readPage(top);
  const masked = maskSecrets(text, enteredSecrets());
  const found = new Map<Text, string>();
  for (const [node, start] of starts) {
    const whole = masked.slice(start, start + node.length);
    // Its neighbours can also make a secret look like part of a word.
    const own = whole.includes(MASK) ? whole : maskSecrets(node.data, enteredSecrets());
    if (own.includes(MASK)) found.set(node, own);
  }
  return found;
}
