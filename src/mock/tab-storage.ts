// What this tab keeps from one page to the next. Where storage is blocked, only the link carries the recipe.

/** The key of the encoded recipe, which is also the name of the link's query parameter. */
export const RECIPE_KEY = "maple-mock";
/** The key of the writes that the reviewer chose always to send, one rule to a line. */
export const ALLOWED_WRITES_KEY = "maple-mock-allowed";

export function recall(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Keeps a value, or forgets it if it is `null`. */
export function remember(key: string, value: string | null): void {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
  } catch {
    // The mock still works on this page.
  }
}
