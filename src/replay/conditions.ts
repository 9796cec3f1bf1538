import type { BrowserContextOptions } from "playwright-core";
import type { CommentContext, Shown } from "../review/context.ts";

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

/** `fr` of `fr-CA`. A region alone changes too little to count as another language. */
const languageOf = (tag: string | undefined) => validLocale(tag?.replaceAll("_", "-"))?.split("-")[0];

/** What a comment says that its page showed, as far as that makes sense. */
export function shownTo({ shown = {} }: CommentContext): Shown {
  return {
    theme: ["dark", "light"].find((theme) => theme === shown.theme),
    language: validLocale(shown.language?.replaceAll("_", "-").slice(0, 35)),
    direction: ["ltr", "rtl"].find((direction) => direction === shown.direction),
  };
}

export type Condition = "theme" | "language" | "direction";

/** The conditions in which a page is known to differ from the reviewer's. */
export function differences(context: CommentContext, now: Shown): Condition[] {
  const before = shownTo(context);
  const differs = (one: string | undefined, other: string | undefined) => !!one && !!other && one !== other;
  const all: Record<Condition, boolean> = {
    theme: differs(before.theme, now.theme),
    language: differs(languageOf(before.language), languageOf(now.language)),
    direction: differs(before.direction, now.direction),
  };
  return (Object.keys(all) as Condition[]).filter((condition) => all[condition]);
}

/** The context of a browser that asks for what the reviewer's page showed, in the conditions named. */
export function askingFor(context: CommentContext, conditions: Condition[]): CommentContext {
  const { theme, language } = shownTo(context);
  return {
    ...context,
    ...(conditions.includes("theme") && { colorScheme: theme }),
    ...(conditions.includes("language") && { locale: language }),
  };
}
