import type { BrowserState } from "../../review/browser-state.ts";
import { readDatabases } from "./databases.ts";

/** A larger item is a cache, and no login. */
const MAX_ITEM_CHARS = 200_000;
const MAPLES_OWN = /^maple(:|-mock|-replay)/;

function itemsOf(place: "localStorage" | "sessionStorage") {
  try {
    return Object.entries<string>(window[place])
      .filter(([name, value]) => !MAPLES_OWN.test(name) && value.length <= MAX_ITEM_CHARS)
      .map(([name, value]) => ({ name, value }));
  } catch {
    // A browser or a sandbox may block storage.
    return [];
  }
}

/** The app's storage, without Maple's own. It holds logins: see `BrowserState`. */
export async function readStorage(withDatabases: boolean): Promise<Omit<BrowserState, "cookie">> {
  const indexedDB = withDatabases ? await readDatabases().catch(() => []) : [];
  return { indexedDB, localStorage: itemsOf("localStorage"), sessionStorage: itemsOf("sessionStorage") };
}
