import { afterAll, beforeAll, onTestFinished } from "vitest";
import { useBrowser } from "../../support/browser.ts";
import { startDriver } from "./drivers.ts";
import { webDriverPage } from "./webdriver-page.ts";

/** `ENGINES=webkit` runs the tests in one engine. */
export const ENGINES = process.env.ENGINES?.split(",") ?? ["chromium", "firefox", "webkit"];

const DESKTOP = { width: 1280, height: 800 };

/**
 * One browser for the tests around the call. The function that it returns gives a page, of which a test may use what
 * `webdriver-page.ts` has. Every test's site has an origin of its own, so no test finds what another has stored.
 */
export function useEngine(engine) {
  if (engine === "chromium") {
    const newPage = useBrowser();
    return (viewport = DESKTOP) => newPage({ viewport, ignoreHTTPSErrors: true });
  }
  let driver;
  beforeAll(async () => {
    driver = await startDriver(engine);
  });
  afterAll(() => driver?.stop());
  return async (viewport = DESKTOP) => {
    const page = webDriverPage(driver.call);
    onTestFinished(() => page.goto("about:blank"));
    await page.setViewportSize(viewport);
    return page;
  };
}
