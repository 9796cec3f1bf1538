import { signal } from "@preact/signals";
import { REDACTED, REDACTED_WORD } from "../../review/secrets/mask.ts";

export function parseAddress(url: string): URL | undefined {
  try {
    return new URL(url, location.href);
  } catch {
    return undefined;
  }
}

/** The path in a fragment such as `#/orders?page=2` or `#!/orders`. */
const HASH_ROUTE = /^#!?(?<path>\/[^?]*)/;
const PLAIN_WORD = /^[a-z-]{0,15}$/;
const TRAILING_SLASH_OR_INDEX = /\/(index\.html)?$/;

/** Names an address's page by its path and hash route. The origin is left out, since each deployment has its own. */
export function pageOf(url = "/"): string {
  const { pathname = "/", hash = "" } = parseAddress(url) ?? {};
  const path = pathname.replace(TRAILING_SLASH_OR_INDEX, "") || "/";
  const route = HASH_ROUTE.exec(hash)?.groups?.path?.replace(/\/$/, "");
  return route ? `${path}#${route}` : path;
}

export const page = signal("");

export function noticeNavigation(): void {
  page.value = pageOf(location.href);
}

/** A comment that names no page may be about any. A redacted token stands for any segment but a plain word. */
export function isHere(url?: string): boolean {
  const here = page.value.split(/\/|(?=#)/);
  const there = pageOf(url).split(/\/|(?=#)/);
  const agrees = (segment: string, at: number) =>
    [segment, REDACTED_WORD].includes(there[at] ?? "") || (there[at]?.includes(REDACTED) && !PLAIN_WORD.test(segment));
  return !url || (here.length === there.length && here.every(agrees));
}
