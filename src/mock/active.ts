import { decodeRecipe, type Recipe } from "../review/recipe.ts";
import { currentTap } from "./current-tap.ts";

/**
 * The recipe in force, or `null`: on a server, with no recipe or a refused one, and wherever the mock is not
 * installed, as in production. Its `flags` and `as` are for choosing what to draw. Anybody can write them into a link.
 *
 * @example
 * const newCart = activeMock()?.flags?.newCart ?? flags.newCart;
 */
export function activeMock(): Recipe | null {
  const encoded = currentTap()?.recipe;
  const parsed = encoded ? decodeRecipe(encoded) : undefined;
  return parsed?.ok ? parsed.value : null;
}
