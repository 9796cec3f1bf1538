import type { Page } from "playwright-core";
import type { Anchor } from "../review/anchor.ts";
import { isChange, takesAway } from "../review/suggestion/changes.ts";
import type { Suggestion, SuggestionCheck, SuggestionMiss } from "../review/suggestion/schema.ts";
import { ask } from "./in-page.ts";

interface Asked {
  anchor: Anchor | undefined;
  suggestions: Suggestion[];
  /** Where the pointer is, if it is on the comment's element. */
  pointer: { x: number; y: number } | undefined;
  /** False where a step failed, or the page is another than the reviewer's. */
  wasReached: boolean;
  /** Whether some of the page's data failed to load, or has not come yet. */
  lacksData: boolean;
}

const isUnseen = ([first]: SuggestionMiss[]) => first?.property === "element" || first?.property === "page";

/**
 * Compares the page with a comment's suggestions. The pointer is on nearly every element when it is picked, but a
 * reviewer adjusts it with the pointer elsewhere. So it is measured at rest, unless it shows only under the pointer.
 */
export async function checkSuggestions(page: Page, asked: Asked): Promise<SuggestionCheck | undefined> {
  const { pointer, ...toCompare } = asked;
  const { suggestions } = toCompare;
  if (!suggestions.some(isChange)) return undefined;
  const measure = () => ask(page, "suggestionMisses", toCompare);
  const hovered = await measure();
  let atRest = hovered;
  if (pointer) {
    await page.mouse.move(-1, -1);
    atRest = await measure();
    await page.mouse.move(pointer.x, pointer.y);
  }
  const misses = suggestions.flatMap((suggestion, index): SuggestionMiss[] => {
    const [underPointer = [], resting = []] = [hovered, atRest].map((all) =>
      all.filter((miss) => miss.suggestion === index),
    );
    const mayShowOnHover = isUnseen(resting) || (takesAway(suggestion) && resting.length === 0);
    return mayShowOnHover ? underPointer : resting;
  });
  return { met: misses.length === 0, misses };
}
