import { expect, it } from "vitest";
import { choicesOf, recipeOf } from "./form.ts";

const none = choicesOf(null);

it("gives no recipe when everything is real", () => {
  expect(recipeOf({ ...none, states: { "trpc:a": "" }, flags: " \n" }, null, "/")).toEqual({
    ok: true,
    value: undefined,
  });
});

it("reads flags as people type them", () => {
  const { value } = recipeOf(
    { ...none, flags: 'newCart\r\n\n limit = 3\ntheme=dark\nword = "true"', permissions: "a, b" },
    null,
    "/",
  );
  expect(value).toMatchObject({
    flags: { newCart: true, limit: 3, theme: "dark", word: "true" },
    as: { permissions: ["a", "b"] },
  });
});

it("gives back a recipe that was not edited, refused permissions included", () => {
  const recipe = {
    version: 2,
    calls: [{ key: "trpc:a", state: "long" }],
    flags: { sizes: [1, 2], name: "a=b" },
    as: { role: "viewer", permissions: { read: true, write: false } },
    route: "/cart",
  };
  expect(recipeOf(choicesOf(recipe), recipe, "/cart").value).toEqual(recipe);
});

it("refuses more than a link can hold", () => {
  expect(recipeOf({ ...none, role: "a".repeat(5_000) }, null, "/").problem).toContain("limit");
});
