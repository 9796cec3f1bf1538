import { afterAll, beforeAll, onTestFinished } from "vitest";
import { launchBrowser } from "../../scripts/browser.js";

/** One Chromium for the test file. The function it returns opens a page in a context that closes with the test. */
export function useBrowser(args = []) {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser(args);
  });
  afterAll(() => browser?.close());
  return async function newPage(options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(20_000);
    onTestFinished(() => context.close());
    return context.newPage();
  };
}
