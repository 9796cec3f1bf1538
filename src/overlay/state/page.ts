import { signal } from "@preact/signals";

function parse(url: string): URL | undefined {
  try {
    return new URL(url, location.href);
  } catch {
    return undefined;
  }
}

/** What makes two addresses one page: the path and a hash route. Every deployment has another origin. */
export function pageOf(url = "/"): string {
  const { pathname = "/", hash = "" } = parse(url) ?? {};
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1]?.replace(/\/$/, "");
  return (pathname.replace(/\/(index\.html)?$/, "") || "/") + (route ? `#${route}` : "");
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
