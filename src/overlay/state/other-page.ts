import { REDACTED } from "../../review/secrets/mask.ts";
import { pageOf, parseAddress } from "./page.ts";

const REDACTED_PARAMETER = /(?<=[?&#])[^?&#]*REDACTED[^&#]*&?/g;

/** Whether a page's path lost a secret, so that nobody can be led to it. */
export const isOutOfReach = (url?: string) => pageOf(url).includes(REDACTED);

/**
 * A stored address moved to this deployment, so that no comment can lead to another site or to a script. It loses the
 * parameters that were redacted, and is the home page if its path was.
 */
export function onThisSite(url = location.href): URL {
  const { pathname, search, hash } =
    parseAddress(isOutOfReach(url) ? "/" : url.replace(REDACTED_PARAMETER, "")) ?? location;
  return Object.assign(new URL(location.href), { pathname, search, hash });
}
