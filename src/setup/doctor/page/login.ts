import type { BrowserState } from "../../../review/browser-state.ts";

export const SIGN_IN_CURE =
  "Set or renew MAPLE_PREVIEW_HEADER (a host's protection) or MAPLE_STORAGE_STATE (the app's own sign-in). Both go only over https, or to this machine.";

/** The cookies that a browser would send to every path of the site. */
export function cookieHeader({ cookie }: BrowserState): string {
  return cookie
    .filter(({ path }) => path === "/")
    .map(({ name, value }) => `${name}=${value}`)
    .join("; ");
}
