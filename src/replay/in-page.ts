import type { Page } from "playwright-core";
import type { inPage } from "./page/api.ts";

/** A call fails if the page navigates while it runs. Redirects by script rarely come more than twice in a row. */
const TRIES = 3;

/** Gives a function that calls those which a script in the page keeps under the symbol `key`. */
export function pageCaller<Api extends Record<string, (input: never) => unknown>>(key: string) {
  return async <Name extends keyof Api & string>(
    page: Page,
    name: Name,
    input: Parameters<Api[Name]>[0],
  ): Promise<Awaited<ReturnType<Api[Name]>>> => {
    for (let tries = 1; ; tries++) {
      try {
        const asked: { key: string; name: string; input: unknown } = { key, name, input };
        return await page.evaluate(({ key, name, input }) => Reflect.get(window, Symbol.for(key))[name](input), asked);
      } catch (error) {
        if (tries === TRIES || !String(error).includes("context was destroyed")) throw error;
        await page.waitForLoadState("domcontentloaded");
      }
    }
  };
}

/** Calls a function of `page/api.ts` in the page. */
export const ask = pageCaller<typeof inPage>("maple.replay");
