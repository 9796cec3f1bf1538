import { signal } from "@preact/signals";
import { thisApp } from "../../capture/app.ts";
import { otherAppOf } from "../../review/app.ts";
import type { CommentContext } from "../../review/context.ts";
import { REDACTED, REDACTED_WORD } from "../../review/secrets/mask.ts";
import type { CommentFindings } from "../../review/withhold.ts";

/** Set on a page of Storybook, before the app starts. */
export let storybook: typeof import("./storybook.ts") | undefined;

export async function loadStorybook(): Promise<void> {
  storybook = await import("./storybook.ts");
}

/** A comment from before stories were recorded has its own only in its address. */
export const storyOf = (context?: CommentContext) => context?.story ?? storybook?.storyIn(context?.url);

export function parseAddress(url: string): URL | undefined {
  try {
    return new URL(url, location.href);
  } catch {
    return undefined;
  }
}

/** The path in a fragment such as `#/orders?page=2`, `#!/orders` or `#orders/7`. */
const HASH_ROUTE = /^#!?(?<path>([a-z-]+)?\/[^?]*)/;
const PLAIN_WORD = /^[a-z-]{0,15}$/;
const TRAILING_SLASH_OR_INDEX = /\/(index\.html)?$/;

/** Names a page by its story, or by its path and hash route. The origin is left out: each deployment has its own. */
export function pageOf(context?: CommentContext): string {
  const { pathname = "/", hash = "" } = parseAddress(context?.url ?? "/") ?? {};
  const path = pathname.replace(TRAILING_SLASH_OR_INDEX, "") || "/";
  const route = HASH_ROUTE.exec(hash)?.groups?.path?.replace(/\/$/, "");
  return storyOf(context) ?? (route ? `${path}#${route}` : path);
}

export const page = signal("");

export const address = signal("");
/** Whether an address is this page's, but for another record. The test loads with the search for pins' elements. */
export const namesOtherRecord = signal((_url: string): boolean => false);

export function noticeNavigation(): void {
  address.value = location.href;
  page.value = pageOf({ url: location.href });
}

/** The app that a comment belongs to, if that is not this one. */
export const otherApp = (comment: CommentFindings) => otherAppOf(comment, thisApp());

/** A comment that names no page may be about any. A redacted token stands for any segment but a plain word. */
export function isHere(comment: CommentFindings): boolean {
  const { context } = comment;
  const here = page.value.split(/\/|(?=#)/);
  const there = pageOf(context).split(/\/|(?=#)/);
  const agrees = (segment: string, at: number) =>
    [segment, REDACTED_WORD].includes(there[at] ?? "") || (there[at]?.includes(REDACTED) && !PLAIN_WORD.test(segment));
  const isThisPage = (url: string) =>
    here.length === there.length && here.every(agrees) && !namesOtherRecord.value(url);
  return (!context?.url || isThisPage(context.url)) && !otherApp(comment);
}
