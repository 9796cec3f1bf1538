import { encodeRecipe, type Recipe, replayLink } from "../review/recipe.ts";
import { remembered } from "./remembered.ts";

/** Loads the page again under a recipe, or with real data. Only a reload is sure to empty the app's own caches. */
export function switchTo(recipe?: Recipe): void {
  remembered("recipe", recipe ? encodeRecipe(recipe) : null);
  if (!recipe) remembered("allowed", null);
  history.replaceState(history.state, "", replayLink(location.href, recipe));
  location.reload();
}
