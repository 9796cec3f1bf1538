import { encodeRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { ALLOWED_WRITES_KEY, forget, RECIPE_KEY, remember } from "./tab-storage.ts";

/** Loads the page again under a recipe, or with real data. Only a reload is sure to empty the app's own caches. */
export function switchTo(recipe?: Recipe): void {
  if (recipe) {
    remember(RECIPE_KEY, encodeRecipe(recipe));
  } else {
    forget(RECIPE_KEY);
    forget(ALLOWED_WRITES_KEY);
  }
  // Past the app's router, which may have wrapped this method. SvelteKit warns of a call that is not its own.
  History.prototype.replaceState.call(history, history.state, "", replayLink(location.href, recipe));
  location.reload();
}
