import type { Page } from "playwright-core";
import { scrubUrl } from "../capture/scrub.ts";
import { KEPT_HOURS } from "../review/browser-state.ts";
import { oneLine } from "../review/describe.ts";
import { MapleError, messageOf } from "../review/error.ts";
import type { ReplayTarget } from "./address.ts";

/** A dev server compiles a page when it is first asked for. */
const OPEN_TIMEOUT_MS = 25_000;

/** Chromium's code for a failed request, as in `net::ERR_CONNECTION_REFUSED`. */
const NETWORK_ERROR = /net::(?<code>\w+)/;

/** An address that is fit to show: scrubbed, and without its query and fragment. */
export const shortAddress = (url: string) => oneLine(scrubUrl(url.replace(/[?#].*/, "")), 200);

export function loginWall({ origin, getsSecrets }: ReplayTarget, sign: string): MapleError {
  const settings = "MAPLE_PREVIEW_HEADER (a host's protection) or MAPLE_STORAGE_STATE (the app's own sign-in)";
  return new MapleError("login_wall", {
    kind: "unauthenticated",
    problem: `The page at ${origin} seems to be behind a login: ${sign}.`,
    fix: getsSecrets
      ? `Set or renew ${settings}, or pass a local dev server as baseUrl. There, a comment that the developer makes while signed in keeps their login for ${KEPT_HOURS} hours.`
      : `Pass a local dev server as baseUrl. ${settings} go only to this machine and, over https, to MAPLE_URL's origin.`,
  });
}

function tooSlow(url: string, cause: unknown): MapleError {
  return new MapleError("page_slow", {
    kind: "unavailable",
    problem: `The page at ${shortAddress(url)} did not open (no answer in ${OPEN_TIMEOUT_MS / 1000} s).`,
    fix: "A dev server may still be compiling it, so try again. If that fails too, check the address and the server's output.",
    cause,
  });
}

/** Opens the page and gives its HTTP status. `left` lists the other origins that the window was kept from. */
export async function openPage(page: Page, target: ReplayTarget, url: string, left: string[]): Promise<number> {
  const response = await page.goto(url, { waitUntil: "commit", timeout: OPEN_TIMEOUT_MS }).catch((cause) => {
    if (left[0]) throw loginWall(target, `it redirects to ${shortAddress(left[0])}, which Maple does not follow`);
    const code = NETWORK_ERROR.exec(messageOf(cause))?.groups?.code;
    if (code?.includes("AUTH")) throw loginWall(target, "it asks for a password");
    if (!code) throw tooSlow(url, cause);
    throw new MapleError("page_down", {
      kind: "unavailable",
      problem: `The page at ${shortAddress(url)} did not open (${code}).`,
      fix: "Start the dev server or deploy the preview, and pass its address as baseUrl.",
      cause,
    });
  });
  const status = response?.status() ?? 200;
  if (status === 401 || status === 403) throw loginWall(target, `it answers ${status}`);
  return status;
}
