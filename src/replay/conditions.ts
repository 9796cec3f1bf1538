import type { BrowserContextOptions } from "playwright-core";
import type { CommentContext } from "../review/context.ts";

/** Numbers come from a reviewer's browser, and a huge window would exhaust this machine's memory. */
const within = (value: number | undefined, least: number, most: number, usual: number) =>
  value ? Math.min(Math.max(value, least), most) : usual;

function validLocale(locale: string | undefined): string | undefined {
  try {
    return Intl.getCanonicalLocales(locale)[0];
  } catch {
    return undefined;
  }
}

/** The browser as the reviewer had it. */
export function conditionsOf(context: CommentContext) {
  return {
    viewport: {
      width: Math.round(within(context.viewportWidth, 100, 4_000, 1_280)),
      height: Math.round(within(context.viewportHeight, 100, 4_000, 800)),
    },
    deviceScaleFactor: within(context.devicePixelRatio, 0.25, 4, 1),
    colorScheme: context.colorScheme === "dark" ? "dark" : "light",
    locale: validLocale(context.locale),
  } satisfies BrowserContextOptions;
}
