import { signal } from "@preact/signals";

function parse(url: string): URL | undefined {
  try {
    return new URL(url, location.href);
  } catch {
    return undefined;
  }
}

/** The path in a fragment such as `#/orders?page=2` or `#!/orders`. */
const HASH_ROUTE = /^#!?(?<path>\/[^?]*)/;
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

/** A comment that names no page may be about any. */
export const isHere = (url?: string) => !url || pageOf(url) === page.value;

/** A stored address moved to this deployment, so that no comment can lead to another site or to a script. */
export function onThisSite(url = location.href): URL {
  const { pathname, search, hash } = parse(url) ?? location;
  return Object.assign(new URL(location.href), { pathname, search, hash });
}
