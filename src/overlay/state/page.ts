import { signal } from "@preact/signals";
import { REDACTED, REDACTED_WORD } from "../../review/secrets/mask.ts";

function parse(url: string): URL | undefined {
  try {
    return new URL(url, location.href);
  } catch {
    return undefined;
  }
}

/** The path in a fragment such as `#/orders?page=2` or `#!/orders`. */
const HASH_ROUTE = /^#!?(?<path>\/[^?]*)/;
const PLAIN_WORD = /^[a-z-]{0,15}$/;
const REDACTED_PARAMETER = /(?<=[?&#])[^?&#]*REDACTED[^&#]*&?/g;
const TRAILING_SLASH_OR_INDEX = /\/(index\.html)?$/;

/** Names an address's page by its path and hash route. The origin is left out, since each deployment has its own. */
export function pageOf(url = "/"): string {
  const { pathname = "/", hash = "" } = parse(url) ?? {};
  const path = pathname.replace(TRAILING_SLASH_OR_INDEX, "") || "/";
  const route = HASH_ROUTE.exec(hash)?.groups?.path?.replace(/\/$/, "");
  return route ? `${path}#${route}` : path;
}

export const page = signal("");

export function noticeNavigation(): void {
  page.value = pageOf(location.href);
}

/** Whether a page's path lost a secret, so that nobody can be led to it. */
export const isOutOfReach = (url?: string) => pageOf(url).includes(REDACTED);

/** A comment that names no page may be about any. A redacted token stands for any segment but a plain word. */
export function isHere(url?: string): boolean {
  const here = page.value.split(/\/|(?=#)/);
  const there = pageOf(url).split(/\/|(?=#)/);
  const agrees = (segment: string, at: number) =>
    [segment, REDACTED_WORD].includes(there[at] ?? "") || (there[at]?.includes(REDACTED) && !PLAIN_WORD.test(segment));
  return !url || (here.length === there.length && here.every(agrees));
}

/**
 * A stored address moved to this deployment, so that no comment can lead to another site or to a script. It loses the
 * parameters that were redacted, and is the home page if its path was.
 */
export function onThisSite(url = location.href): URL {
  const { pathname, search, hash } = parse(isOutOfReach(url) ? "/" : url.replace(REDACTED_PARAMETER, "")) ?? location;
  return Object.assign(new URL(location.href), { pathname, search, hash });
}
