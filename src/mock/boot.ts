import type { startEngine } from "./engine.ts";
import { tapRequests } from "./tap.ts";

/** The link's query parameter, and the key under which the tab remembers it from one page to the next. */
export const RECIPE_KEY = "maple-mock";

/**
 * Starts the mock if the link or this tab has a recipe, and says whether one has. Requests wait for the engine, so it
 * can be loaded late and still see the first of them.
 */
export function bootMock(loadEngine: () => Promise<{ startEngine: typeof startEngine }>): boolean {
  const tap = tapRequests();
  tap.recipe ||= new URLSearchParams(location.search).get(RECIPE_KEY);
  try {
    tap.recipe ||= sessionStorage[RECIPE_KEY];
  } catch {
    // Where storage is blocked, only the link carries the recipe.
  }
  if (tap.recipe) tap.engine ??= loadEngine().then((loaded) => loaded.startEngine(tap));
  return !!tap.recipe;
}
