import type { Preference } from "../review/context.ts";
import { onlyPreferences } from "../review/preferences.ts";

const MAX_PREFERENCES = 8;
const MAX_VALUE_CHARS = 200;

/** The theme and the language that the app has stored, and nothing else of what it has. */
export function storedPreferences(): Preference[] {
  const found: Preference[] = [];
  for (const place of ["cookie", "localStorage", "sessionStorage"] as const) {
    try {
      const isCookie = place === "cookie";
      const entries = isCookie
        ? new URLSearchParams(document.cookie.replaceAll("; ", "&"))
        : Object.entries(window[place]);
      for (const [name, stored] of entries) {
        const value = onlyPreferences(name, stored) as string | undefined;
        if (value && value.length < MAX_VALUE_CHARS) found.push({ place, name, value });
      }
    } catch {
      // A browser or a sandbox may block any of them.
    }
  }
  return found.slice(0, MAX_PREFERENCES);
}
