import type { Page } from "playwright-core";
import type { inPage } from "./page/api.ts";

type Api = typeof inPage;

/** A page that navigates under a call loses it. Redirects by script rarely come more than twice in a row. */
const TRIES = 3;

/** Calls a function of `page/api.ts` in the page. */
export async function ask<Name extends keyof Api>(
  page: Page,
  name: Name,
  input: Parameters<Api[Name]>[0],
): Promise<Awaited<ReturnType<Api[Name]>>> {
  for (let tries = 1; ; tries++) {
    try {
      return await page.evaluate(([name, input]) => Reflect.get(window, Symbol.for("maple.replay"))[name](input), [
        name,
        input,
      ] as [string, unknown]);
    } catch (error) {
      if (tries === TRIES || !String(error).includes("context was destroyed")) throw error;
      await page.waitForLoadState("domcontentloaded");
    }
  }
}
