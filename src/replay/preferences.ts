import { unescape as decodeLeniently } from "node:querystring";
import type { BrowserState } from "../review/browser-state.ts";
import type { Preference } from "../review/context.ts";
import { onlyPreferences } from "../review/preferences.ts";

const MAX_PREFERENCES = 8;
const MAX_VALUE_CHARS = 200;
const PLACES = ["cookie", "localStorage", "sessionStorage"] as const;

/** A cookie reaches the server, so it must be named for what it is even where its value is an object. */
const SETTINGS_COOKIE =
  /theme|scheme|appearance|dark|colou?r|^mode$|[-_.]mode$|lang|locale|lng|i18n|pref|setting|config|layout|^(app|ui)\b/i;
const POWERFUL_COOKIE = /sess|auth|token|sid\b|jwt|csrf|xsrf|admin|role|debug|bypass|preview|^__/i;
/** An app that merges its settings deeply could be led to change every object. */
const PROTOTYPE_KEY = /__proto__|constructor|prototype/;

export interface ValidPreference extends Preference {
  place: (typeof PLACES)[number];
}

function isValid(preference: Preference): preference is ValidPreference {
  const { place, name, value } = preference;
  if (!PLACES.some((known) => known === place) || value.length > MAX_VALUE_CHARS) return false;
  if (place === "cookie" && (!SETTINGS_COOKIE.test(name) || POWERFUL_COOKIE.test(name))) return false;
  return !PROTOTYPE_KEY.test(name + value) && onlyPreferences(name, value) === value;
}

/** Anybody can write a comment, so only what the overlay could have recorded is taken from one. */
export const validPreferences = (given: Preference[] = []) => given.slice(0, MAX_PREFERENCES).filter(isValid);

type Settings = Record<string, unknown>;

function asSettings(value: unknown): Settings | undefined {
  try {
    const parsed = typeof value === "string" ? JSON.parse(value) : value;
    return typeof parsed === "object" && parsed !== null && !Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it is only a part of a settings object, of which the app may expect the whole. */
export const isPartial = ({ value }: Preference) => !!asSettings(value);

function merged(own: unknown, preferred: unknown): unknown {
  if (own === undefined || own === null) return preferred;
  const [settings, part] = [asSettings(own), asSettings(preferred)];
  // What is there and is no preference, such as a session under the same name, is never replaced.
  if (!settings || !part) return !settings && !part && /^"?[\w-]{0,20}"?$/.test(String(own)) ? preferred : own;
  const changes = Object.entries(part).map(([key, value]) => [key, merged(settings[key], value)]);
  const whole = { ...settings, ...Object.fromEntries(changes) };
  return typeof own === "string" ? JSON.stringify(whole) : whole;
}

/** The state with the preferences merged over its own. */
export function withPreferences(state: BrowserState, preferences: ValidPreference[]): BrowserState {
  const result = structuredClone(state);
  for (const { place, name, value } of preferences) {
    const own = result[place].filter((entry) => entry.name === name);
    if (place === "cookie" && !own.length) result.cookie.push({ name, value: encodeURIComponent(value), path: "/" });
    if (place !== "cookie" && !own.length) result[place].push({ name, value });
    for (const entry of own) {
      const before = place === "cookie" ? decodeLeniently(entry.value) : entry.value;
      const after = String(merged(before, value));
      if (after !== before) entry.value = place === "cookie" ? encodeURIComponent(after) : after;
    }
  }
  return result;
}
