import type { startEngine } from "./engine.ts";
import { RECIPE_KEY, recall } from "./tab-storage.ts";
import { tapRequests } from "./tap.ts";

/**
 * Starts the mock if the link or this tab has a recipe, and says whether one has. Requests wait for the engine, so it
 * can be loaded late and still see the first of them.
 */
export function bootMock(loadEngine: () => Promise<{ startEngine: typeof startEngine }>): boolean {
  const tap = tapRequests();
  tap.recipe ||= new URLSearchParams(location.search).get(RECIPE_KEY);
  tap.recipe ||= recall(RECIPE_KEY);
  if (tap.recipe) tap.engine ??= loadEngine().then((loaded) => loaded.startEngine(tap));
  return Boolean(tap.recipe);
}
