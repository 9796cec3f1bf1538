import type { ReplayTarget } from "../../replay/address.ts";
import { EMPTY_STATE } from "../../replay/state.ts";
import { storageStateFor } from "../../replay/storage-state.ts";
import type { BrowserState } from "../../review/browser-state.ts";
import { keptLogins } from "./kept.ts";
import { servesSameApp } from "./same-app.ts";

export interface SiteLogin {
  state: BrowserState;
  /** Set for a login that was kept with a comment, and which a person's open tab therefore has too: its app. */
  keptFor?: string | undefined;
}

export const hasLogin = (state: BrowserState) => Object.values(state).some((entries) => entries.length > 0);

/** For a page that no comment names: the login in the storage state, or else one that was kept on that dev server. */
export async function loginAt(
  folder: string | undefined,
  storageStateFile: string | undefined,
  { origin, local }: ReplayTarget,
): Promise<SiteLogin> {
  const saved = storageStateFile ? await storageStateFor(storageStateFile, origin) : EMPTY_STATE;
  for (const kept of folder && local && !hasLogin(saved) ? await keptLogins(folder) : []) {
    if (await servesSameApp(origin, kept)) return { state: kept.latest, keptFor: kept.app };
  }
  return { state: saved };
}
