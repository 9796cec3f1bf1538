import { MapleError } from "../review/error.ts";
import { encodeRecipe, parseRecipe, type Recipe } from "../review/recipe.ts";
import { bootMock } from "./boot.ts";
import { tapRequests } from "./tap.ts";

export interface MockOptions {
  /** The recipe to use when neither the link nor the tab has one, as in a story or a test. */
  recipe?: Recipe | undefined;
  /** Requests to leave alone: not listed, reshaped or held. Good for analytics and for refreshing a session. */
  ignore?: ((url: string) => boolean) | undefined;
}

/**
 * Lets a recipe reshape the answers to the page's fetch and XMLHttpRequest. Call it before the app's first request,
 * and only in previews. The overlay does this itself. With no recipe, or on a server, no request changes.
 *
 * @example
 * installMock({ ignore: (url) => url.includes("/analytics/") });
 */
export function installMock({ recipe, ignore }: MockOptions = {}): void {
  const parsed = recipe && parseRecipe(recipe);
  if (parsed && !parsed.ok) {
    throw new MapleError("invalid_recipe", {
      kind: "invalid",
      problem: `The mock was not installed: ${parsed.problem}.`,
      fix: "Correct the recipe given to installMock.",
    });
  }
  if (typeof document === "undefined") return;
  const tap = tapRequests();
  const loadEngine = () => import("./engine.ts");
  tap.ignore = ignore ?? tap.ignore;
  const hasRecipeAlready = bootMock(loadEngine);
  if (recipe && !hasRecipeAlready) {
    tap.recipe = encodeRecipe(recipe);
    tap.fromCode = true;
    bootMock(loadEngine);
  }
  tap.engine?.then(({ problem }) => {
    if (problem && !tap.ours) console.warn(`Maple refused this link's mock, so the data is real: ${problem}.`);
  });
}
