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

export function remember(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // This page works without it.
  }
}

export function forget(key: string): void {
  if (recall(key) !== null) sessionStorage.removeItem(key);
}
