import { decodeRecipe, encodeRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { ALLOWED_WRITES_KEY, forget, RECIPE_KEY, recall, remember } from "./tab-storage.ts";

/** What the tab keeps in place of a recipe once the reviewer has left the mock. */
const REAL_DATA = "";

/** Whether this page was opened by a link or an address, and not by a reload, Back or Forward. */
export function wasOpenedAfresh(): boolean {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type !== "reload" && entry?.type !== "back_forward";
}

/** Sets the recipe, or real data, for the pages that this tab loads from now on. */
export function chooseForTab(recipe?: Recipe): void {
  remember(RECIPE_KEY, recipe ? encodeRecipe(recipe) : REAL_DATA);
  if (!recipe) forget(ALLOWED_WRITES_KEY);
}

/** Loads the page again under a recipe, or with real data. Only a reload is sure to empty the app's own caches. */
export function switchTo(recipe?: Recipe, address = location.href): void {
  chooseForTab(recipe);
  // Past the app's router, which may have wrapped this method. SvelteKit warns of a call that is not its own.
  History.prototype.replaceState.call(history, history.state, "", replayLink(address, recipe));
  location.reload();
}

/**
 * The tab's history still has addresses, and whole pages, with recipes that the reviewer has since left or changed.
 * This loads the page again if `encoded` is one of those, and says whether it does.
 */
export function dropOutdated(encoded: string): boolean {
  const chosen = recall(RECIPE_KEY);
  if (chosen === null || chosen === encoded) return false;
  const parsed = decodeRecipe(chosen);
  switchTo(parsed.ok ? parsed.value : undefined);
  return true;
}
