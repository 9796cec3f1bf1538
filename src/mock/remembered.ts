import { RECIPE_KEY } from "./boot.ts";

const KEYS = { recipe: RECIPE_KEY, allowed: `${RECIPE_KEY}-allowed` };

/** What this tab keeps from one page to the next. A `value` replaces it, and `null` forgets it. */
export function remembered(what: keyof typeof KEYS, value?: string | null): string | null {
  try {
    if (value) sessionStorage.setItem(KEYS[what], value);
    else if (value === null) sessionStorage.removeItem(KEYS[what]);
    return sessionStorage.getItem(KEYS[what]);
  } catch {
    // Where storage is blocked, only the link carries the recipe.
    return null;
  }
}
