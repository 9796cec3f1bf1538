import type { Page } from "playwright-core";

const withoutHash = (url: string) => url.replace(/#.*/, "");

/** Counts how often the page loads its own address again from now on, as a dev server has it do after an edit. */
export function countReloads(page: Page): () => number {
  let count = 0;
  page.on("request", (request) => {
    const isOwnDocument = request.isNavigationRequest() && request.frame() === page.mainFrame();
    if (isOwnDocument && request.method() === "GET" && withoutHash(request.url()) === withoutHash(page.url())) count++;
  });
  return () => count;
}
