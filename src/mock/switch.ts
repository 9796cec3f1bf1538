import { encodeRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { ALLOWED_WRITES_KEY, RECIPE_KEY, remember } from "./tab-storage.ts";

/** Loads the page again under a recipe, or with real data. Only a reload is sure to empty the app's own caches. */
export function switchTo(recipe?: Recipe): void {
  remember(RECIPE_KEY, recipe ? encodeRecipe(recipe) : null);
  if (!recipe) remember(ALLOWED_WRITES_KEY, null);
  history.replaceState(history.state, "", replayLink(location.href, recipe));
  location.reload();
}
