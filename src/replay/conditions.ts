import type { BrowserContextOptions } from "playwright-core";
import type { CommentContext } from "../review/context.ts";

// The numbers come from a reviewer's browser, and a huge window would exhaust this machine's memory.
const WIDTH = { least: 100, most: 4_000, usual: 1_280 };
const HEIGHT = { least: 100, most: 4_000, usual: 800 };
const PIXEL_RATIO = { least: 0.25, most: 4, usual: 1 };

const within = (value: number | undefined, { least, most, usual }: typeof WIDTH) =>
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
      width: Math.round(within(context.viewportWidth, WIDTH)),
      height: Math.round(within(context.viewportHeight, HEIGHT)),
    },
    deviceScaleFactor: within(context.devicePixelRatio, PIXEL_RATIO),
    colorScheme: context.colorScheme === "dark" ? "dark" : "light",
    locale: validLocale(context.locale),
  } satisfies BrowserContextOptions;
}
