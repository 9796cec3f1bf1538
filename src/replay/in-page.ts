import type { Page } from "playwright-core";
import type { inPage } from "./page/api.ts";

type Api = typeof inPage;

/** A call fails if the page navigates while it runs. Redirects by script rarely come more than twice in a row. */
const TRIES = 3;

/** Calls a function of `page/api.ts` in the page. */
export async function ask<Name extends keyof Api>(
  page: Page,
  name: Name,
  input: Parameters<Api[Name]>[0],
): Promise<Awaited<ReturnType<Api[Name]>>> {
  for (let tries = 1; ; tries++) {
    try {
      const asked: { name: string; input: unknown } = { name, input };
      return await page.evaluate(({ name, input }) => {
        const api = Reflect.get(window, Symbol.for("maple.replay"));
        return api[name](input);
      }, asked);
    } catch (error) {
      if (tries === TRIES || !String(error).includes("context was destroyed")) throw error;
      await page.waitForLoadState("domcontentloaded");
    }
  }
}
