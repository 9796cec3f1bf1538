import { storedPreferences } from "../../capture/preferences.ts";
import { shownNow } from "../../capture/shown.ts";
import { finishMotion } from "./motion.ts";

const THEME_WORD = /(?<![a-z])(light|dark)(?![a-z])/g;
const DARK_FLAG = /dark/i;
const TOGGLES = "button, a, input, label, select, [role=button], [role=switch]";
const TOGGLE_WORDS =
  /\b(toggle|switch|change) (the )?(theme|colou?r)|(dark|light|colou?r|night)[ _-]?(mode|theme|scheme)|theme[ _-]?(toggle|switch)/i;

let hasAskedScheme = false;

/** Notes whether a script asks for the browser's scheme, since many do so only once. */
export function watchSchemeQueries(): void {
  const ask = matchMedia;
  window.matchMedia = (query) => {
    hasAskedScheme ||= String(query).includes("prefers-color-scheme");
    return ask.call(window, query);
  };
}

const holdsTheme = ({ name, value }: { name: string; value: string }) =>
  value.search(THEME_WORD) >= 0 || (DARK_FLAG.test(name) && /^(true|false)$/.test(value));

/** A framework's style sheet has a dark theme even on a site that never shows it, so only a switch counts. */
function offersThemes(): boolean {
  const labelOf = (element: Element) =>
    [
      element.textContent.slice(0, 40),
      ...["aria-label", "title", "id", "class"].map((name) => element.getAttribute(name)),
    ].join(" ");
  return [...document.querySelectorAll(TOGGLES)].some((element) => TOGGLE_WORDS.test(labelOf(element)));
}

export function drawnTheme(): string | undefined {
  finishMotion();
  return document.body ? shownNow().theme : undefined;
}

/** The signs that a page has another theme, which it does not take from the browser while it is open. */
export function themeSigns() {
  return { choosesAtLoad: hasAskedScheme || storedPreferences().some(holdsTheme), offersThemes: offersThemes() };
}

/** Changes the theme that the app has stored, for its next load. */
export async function storeTheme(theme: string): Promise<void> {
  const changed = (stored: string) =>
    /^(true|false)$/.test(stored) ? String(theme === "dark") : stored.replace(THEME_WORD, theme);
  for (const { place, name, value } of storedPreferences().filter(holdsTheme)) {
    if (place === "cookie") await cookieStore.set(name, encodeURIComponent(changed(value)));
    else {
      const storage = place === "localStorage" ? localStorage : sessionStorage;
      storage.setItem(name, changed(storage.getItem(name) ?? ""));
    }
  }
}
