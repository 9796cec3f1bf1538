import { pageOf } from "../../anchor/page.ts";
import { mapleAttribute } from "../../anchor/rungs.ts";
import { select } from "../../anchor/select.ts";
import { visibleText } from "../../anchor/text.ts";
import type { Anchor } from "../../review/anchor.ts";
import { hiddenBy, isChange, takesAway } from "../../review/suggestion/changes.ts";
import type { Suggestion, SuggestionMiss } from "../../review/suggestion/schema.ts";
import { isShown, missesOf } from "../../suggestion/compare.ts";
import { isLeftOver, possibleTwin } from "../../suggestion/twins.ts";
import { wentWithData } from "./lost-row.ts";
import { absenceOf, locateSubject } from "./subject.ts";

interface Asked {
  anchor: Anchor | undefined;
  suggestions: Suggestion[];
  wasReached: boolean;
  lacksData: boolean;
}

const NOT_REACHED = { property: "page", wanted: "reached", now: "not reached" };

const lettersIn = (text = "") => text.replace(/\P{L}/gu, "");

/**
 * An element that is the anchor's but for its figures, as a card of live data is. A pin would not trust it, but a
 * missing element meets a suggestion to take it away, so any trace counts against that.
 */
function withOtherFigures({ selector = "", source, quote }: Anchor): Element | undefined {
  const letters = lettersIn(quote?.exact);
  const isAlike = (element: Element) =>
    (source ? mapleAttribute(element, "src") === source : !!letters) &&
    lettersIn(visibleText(element)).startsWith(letters);
  const fromSource = [...document.querySelectorAll("[data-maple-src]")].filter((each) => source && isAlike(each));
  return select(selector, document).find(isAlike) ?? (fromSource.length === 1 ? fromSource[0] : undefined);
}

function locate(anchor: Anchor, suggestion: Suggestion): Element | undefined {
  const match = locateSubject({ anchor, box: undefined, wasOpened: false, suggestion });
  if (match || !takesAway(suggestion)) return match?.element;
  const page = pageOf(document);
  const trace = withOtherFigures(anchor);
  return trace && !isLeftOver(page, anchor, trace) ? trace : possibleTwin(page, anchor);
}

function missesFor(suggestion: Suggestion, { anchor: own = {}, suggestions, wasReached, lacksData }: Asked) {
  const { anchor = own, cameLater } = suggestion;
  const element = locate(anchor, suggestion);
  if (!element || !isShown(element)) {
    const subject = { anchor, box: undefined, wasOpened: false, toHide: hiddenBy(suggestions, own) };
    // In a view that was not reached, everything looks as if it had been taken away.
    if (!wasReached || cameLater || absenceOf(subject, element && { element, confidence: 1 })?.isUnreached)
      return [NOT_REACHED];
    if (!element && (lacksData || wentWithData(anchor, suggestions.filter(takesAway).length))) return [NOT_REACHED];
  }
  return missesOf(element, anchor, suggestion);
}

/** How the page differs from a comment's suggestions. */
export function suggestionMisses(asked: Asked): SuggestionMiss[] {
  // The pointer has just come or gone, and only the state that it ends in counts.
  for (const animation of document.getAnimations()) if ("transitionProperty" in animation) animation.finish();
  return asked.suggestions.flatMap((suggestion, index) => {
    const misses = isChange(suggestion) ? missesFor(suggestion, asked) : [];
    return misses.map((miss) => ({ suggestion: index, ...miss }));
  });
}
