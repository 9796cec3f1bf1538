import { expect, it } from "vitest";
import { parseRecipe } from "../review/recipe.ts";
import { recipeFor } from "./conditions.ts";

it.each([
  ["rest:GET /api/orders", true],
  ["rest:GET /api/users", true],
  ["rest:GET /api/user/orders", true],
  ["rest:GET /api/me/orders", true],
  ["rest:GET /api/authors", true],
  ["trpc:user.list", true],
  ["graphql:Orders", true],
  ["rest:GET /api/user", false],
  ["rest:GET /api/users/me", false],
  ["rest:GET /api/auth/session", false],
  ["rest:GET /locales/en/common.json", false],
  ["trpc:user.me", false],
  ["graphql:Viewer", false],
])("takes %s for the page's data: %s", (key, isData) => {
  expect(recipeFor("empty", [key])?.calls).toEqual(isData ? [{ key, state: "empty" }] : undefined);
});

it("keeps the recipe of a page with very many calls short enough for a link", () => {
  const recipe = recipeFor(
    "long",
    Array.from({ length: 300 }, (_, at) => `rest:GET /api/list-${at}`),
  );
  expect([parseRecipe(recipe).ok, recipe.calls[0].key]).toEqual([true, "rest:GET /api/list-0"]);
});
