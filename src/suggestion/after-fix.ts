import type { LocatedElement } from "../anchor/locate.ts";
import { type PageIndex, sameKindAs } from "../anchor/page-index.ts";
import { select } from "../anchor/select.ts";
import { squash } from "../anchor/text.ts";
import type { Anchor } from "../review/anchor.ts";
import { takesAway } from "../review/suggestion/changes.ts";
import type { Suggestion, TextChange } from "../review/suggestion/schema.ts";
import { isLeftOver } from "./twins.ts";

const NEW_WORDS_CONFIDENCE = 0.85;

/** The element that has the anchor's place and the suggested words. One of many that have them may be another row's. */
function withNewWords(page: PageIndex, { selector = "", source = "", quote }: Anchor, { from, to }: TextChange) {
  const words = squash(quote?.exact.replace(from, () => to));
  const hasWords = ({ element }: { element: Element }) => !!words && squash(element.textContent) === words;
  const atSelector = select(selector, page.document).flatMap((element) => page.entries.get(element) ?? []);
  const entry = [...(page.bySource.get(source) ?? []), ...atSelector].find(hasWords);
  const isOnly = entry && sameKindAs(page, entry).filter(hasWords).length === 1;
  return isOnly ? { element: entry.element, confidence: NEW_WORDS_CONFIDENCE } : null;
}

/** Corrects what a search has found, given that the fix is likely to have reworded the element or taken it away. */
export function allowingForFix(
  page: PageIndex,
  anchor: Anchor,
  suggestion: Suggestion | undefined,
  match: LocatedElement | null,
): LocatedElement | null {
  if (!suggestion) return match;
  if (match) return takesAway(suggestion) && isLeftOver(page, anchor, match.element) ? null : match;
  return suggestion.text ? withNewWords(page, anchor, suggestion.text) : null;
}
