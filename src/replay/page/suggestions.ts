import { locateAnchor } from "../../anchor/locate.ts";
import { mapleAttribute } from "../../anchor/rungs.ts";
import { select } from "../../anchor/select.ts";
import { visibleText } from "../../anchor/text.ts";
import type { Anchor } from "../../review/anchor.ts";
import { isChange } from "../../review/suggestion/changes.ts";
import type { Suggestion, SuggestionMiss } from "../../review/suggestion/schema.ts";
import { missesOf } from "../../suggestion/compare.ts";
import { locateSubject } from "./subject.ts";

interface Asked {
  anchor: Anchor | undefined;
  suggestions: Suggestion[];
}

const lettersIn = (text = "") => text.replace(/\P{L}/gu, "");

/**
 * An element that is the anchor's but for its figures, as a card of live data is. A pin would not trust it, but a
 * missing element meets a suggestion to hide it, so any trace counts against that.
 */
function withOtherFigures({ selector = "", source, quote }: Anchor): Element | undefined {
  const letters = lettersIn(quote?.exact);
  const isAlike = (element: Element) =>
    (source ? mapleAttribute(element, "src") === source : !!letters) &&
    lettersIn(visibleText(element)).startsWith(letters);
  const fromSource = [...document.querySelectorAll("[data-maple-src]")].filter((each) => source && isAlike(each));
  return select(selector, document).find(isAlike) ?? (fromSource.length === 1 ? fromSource[0] : undefined);
}

function locate(anchor: Anchor, { text, styles }: Suggestion): Element | undefined {
  const match = locateSubject({ anchor, box: undefined, wasOpened: false });
  if (!match && styles?.display) return withOtherFigures(anchor);
  if (match || !text || !anchor.quote) return match?.element;
  // An anchor without a fingerprint is checked against its words, which the fix has changed.
  const exact = anchor.quote.exact.replace(text.from, () => text.to);
  return locateAnchor({ ...anchor, quote: { exact } }, document)?.element;
}

/** How the page differs from a comment's suggestions. */
export function suggestionMisses({ anchor: own = {}, suggestions }: Asked): SuggestionMiss[] {
  // The pointer has just come or gone, and only the state that it ends in counts.
  for (const animation of document.getAnimations()) if ("transitionProperty" in animation) animation.finish();
  return suggestions.flatMap((suggestion, index) => {
    const { anchor = own } = suggestion;
    const misses = isChange(suggestion) ? missesOf(locate(anchor, suggestion), anchor, suggestion) : [];
    return misses.map((miss) => ({ suggestion: index, ...miss }));
  });
}
