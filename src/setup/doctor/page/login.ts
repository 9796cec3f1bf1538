import { resolve } from "node:path";
import { keptLogins } from "../../../agent/logins/kept.ts";
import { servesSameApp } from "../../../agent/logins/same-app.ts";
import { type Env, variable } from "../../../config/variables.ts";
import type { ReplayTarget } from "../../../replay/address.ts";
import { EMPTY_STATE } from "../../../replay/state.ts";
import { storageStateFor } from "../../../replay/storage-state.ts";
import type { SurveyPlan } from "../../../replay/survey.ts";
import type { BrowserState } from "../../../review/browser-state.ts";
import type { ProjectLayout } from "../../project.ts";

export const SIGN_IN_CURE =
  "Set or renew MAPLE_PREVIEW_HEADER (a host's protection) or MAPLE_STORAGE_STATE (the app's own sign-in). Both go only over https, or to this machine.";

/** The login that `MAPLE_STORAGE_STATE` has for a page, or else one that was kept with a comment on that dev server. */
export async function loginAt(
  { app }: ProjectLayout,
  env: Env,
  { origin, local }: ReplayTarget,
): Promise<Pick<SurveyPlan, "state" | "holdsRenewals">> {
  const file = variable(env, "MAPLE_STORAGE_STATE");
  const saved = file ? await storageStateFor(resolve(file), origin) : EMPTY_STATE;
  const isSaved = Object.values(saved).some((entries) => entries.length > 0);
  for (const kept of local && !isSaved ? await keptLogins(app.folder) : []) {
    if (await servesSameApp(origin, kept)) return { state: kept.latest, holdsRenewals: true };
  }
  return { state: saved, holdsRenewals: false };
}

/** The cookies that a browser would send to every path of the site. */
export function cookieHeader({ cookie }: BrowserState): string {
  return cookie
    .filter(({ path }) => path === "/")
    .map(({ name, value }) => `${name}=${value}`)
    .join("; ");
}
