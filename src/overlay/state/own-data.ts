import { activeMock } from "../../mock/active.ts";
import { RECIPE_KEY } from "../../mock/tab-storage.ts";
import { parseRecipe, type Recipe } from "../../review/recipe.ts";
import type { CommentFindings } from "../../review/withhold.ts";
import { shell } from "./shell.ts";

export const COMMENT_PARAMETER = "maple-comment";

/** The recipe that was in force when a comment or draft was made. */
export function recipeOf({ context }: CommentFindings): Recipe | undefined {
  const parsed = parseRecipe(context?.mock);
  return parsed.ok ? parsed.value : undefined;
}

/** All that a recipe does to a page, whichever page it was made on. */
function effectOf(recipe: Recipe | null | undefined): string {
  const calls = recipe?.calls.map(({ key, state }) => `${key} ${state}`).sort();
  return JSON.stringify(recipe ? [calls, recipe.flags ?? {}, recipe.as ?? {}] : null);
}

/** Whether the page shows the data that a comment was written about, be that real or mocked. */
export const showsDataOf = (comment: CommentFindings) => effectOf(recipeOf(comment)) === effectOf(activeMock());

/** Whether going to a comment changes the tab's data. Only a mock that came with another comment is left unasked. */
export function bringsOwnData(comment: CommentFindings): boolean {
  const { searchParams } = new URL(shell.address);
  const cameWithComment = searchParams.has(COMMENT_PARAMETER) && searchParams.has(RECIPE_KEY);
  return !showsDataOf(comment) && (!!recipeOf(comment) || cameWithComment);
}
