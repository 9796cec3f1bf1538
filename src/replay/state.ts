import type { BrowserContextOptions } from "playwright-core";
import type { BrowserState } from "../review/browser-state.ts";

export type Place = keyof BrowserState;
export type Entry = BrowserState[Place][number];

export const EMPTY_STATE: BrowserState = { cookie: [], localStorage: [], sessionStorage: [], indexedDB: [] };
export const PLACES = Object.keys(EMPTY_STATE) as Place[];

const SESSION_WORD = /token|auth(?!or)|sess|sid\b|jwt|credential|refresh|oidc|msal/i;
const USER_WORD = /log(ged)?.?in|sign(ed)?.?in|user|account/i;
/** A run of characters that is too long and too mixed to be a word. */
const TOKEN = /(?<![\w.~+/%-])(?=[\w.~+/%-]*\d)[\w.~+/%-]{16,}/g;

export const contentOf = (entry: Entry) => ("value" in entry ? entry.value : JSON.stringify(entry.stores));

export function findEntry(state: BrowserState, place: Place, entry: Entry): Entry | undefined {
  const named = state[place].filter(({ name }) => name === entry.name);
  return named.find((other) => "path" in other && "path" in entry && other.path === entry.path) ?? named[0];
}

/** The state with each entry replaced by what `change` gives for it, and without those for which it gives nothing. */
export function mapEntries(state: BrowserState, change: (entry: Entry, place: Place) => Entry | undefined) {
  const places = PLACES.map((place) => [place, state[place].flatMap((entry) => change(entry, place) ?? [])]);
  return Object.fromEntries(places) as BrowserState;
}

/** Whether it holds something by which a server may know its user. */
export function isSession(entry: Entry): boolean {
  const content = contentOf(entry);
  return (
    ("httpOnly" in entry && !!entry.httpOnly) || SESSION_WORD.test(entry.name + content) || content.search(TOKEN) >= 0
  );
}

/** Whether it may be part of a login, and not only a setting or the state of a view. */
export const mayBeLogin = (entry: Entry) => isSession(entry) || USER_WORD.test(entry.name + contentOf(entry));

/** The values in it that must not be given out. */
export function secretsOf(state: BrowserState): string[] {
  return PLACES.flatMap((place) => (state[place] as Entry[]).filter(isSession)).flatMap((entry) => {
    const content = contentOf(entry);
    const strings = [
      content,
      ...[...content.matchAll(/(?:token|secret|key)\w*\\*":\\*"([^"\\]+)/gi)].map(([, value]) => value),
    ];
    const opaque = strings.filter(
      (value): value is string => /^[^\s"@]{8,}$/.test(value ?? "") && /[\d_-]/.test(value ?? ""),
    );
    return [...opaque, ...(content.match(TOKEN) ?? [])];
  });
}

const isSame = (one: Entry, other: Entry | undefined) => !!other && contentOf(one) === contentOf(other);

/** `state`, with what was added or changed between `before` and `after`. What was removed stays. */
export function withChanges(state: BrowserState, before: BrowserState, after: BrowserState): BrowserState {
  const changed = mapEntries(after, (entry, place) =>
    isSame(entry, findEntry(before, place, entry)) ? undefined : entry,
  );
  const rest = mapEntries(state, (entry, place) => (findEntry(changed, place, entry) ? undefined : entry));
  return Object.fromEntries(PLACES.map((place) => [place, [...rest[place], ...changed[place]]])) as BrowserState;
}

/** `state`, in which each part of a login that it shares with `before` has the value that `after` gave it. */
export function withRenewals(state: BrowserState, before: BrowserState, after: BrowserState): BrowserState {
  return mapEntries(state, (entry, place) => {
    if (!isSession(entry) || !isSame(entry, findEntry(before, place, entry))) return entry;
    // A server may set the new cookie beside the old, under another path. A value that has shrunk has been cleared.
    const isRenewal = (other: Entry) =>
      other.name === entry.name && !isSame(entry, other) && contentOf(other).length > contentOf(entry).length / 2;
    return (after[place] as Entry[]).find(isRenewal) ?? entry;
  });
}

/** A browser refuses a cookie of such a name unless it is secure, which it allows on loopback over http. */
const SECURE_NAME = /^__(secure|host|http)-/i;

/** For Playwright, which has no place for `sessionStorage`. Cookies are tied to that very host. */
export function storageStateAt(origin: string, state: BrowserState): BrowserContextOptions["storageState"] {
  const { hostname } = new URL(origin);
  const { localStorage, indexedDB } = state;
  // Playwright's types leave out the databases that it saves and restores.
  const stored = { origin, localStorage, indexedDB };
  return {
    cookies: state.cookie.map((cookie) => ({
      expires: -1,
      httpOnly: false,
      sameSite: "Lax",
      ...cookie,
      domain: hostname,
      secure: SECURE_NAME.test(cookie.name) || !!cookie.secure,
    })),
    origins: localStorage.length || indexedDB.length ? [stored] : [],
  } as BrowserContextOptions["storageState"];
}
