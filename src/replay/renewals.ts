import type { Page } from "playwright-core";

const RENEWING_PATH = /(^|[/_.-])(refresh|renew)([_-]?(token|session))?\/?$/i;
const PATTERNS = ["*efresh*", "*enew*", "*oken*"].flatMap((urlPattern) =>
  (["Fetch", "XHR"] as const).map((resourceType) => ({ urlPattern, resourceType })),
);

function isRenewal({ url, postData = "" }: { url: string; postData?: string }): boolean {
  const { pathname, search } = new URL(url);
  return RENEWING_PATH.test(pathname) || /refresh_?token/i.test(search + postData);
}

/**
 * Keeps the page from spending its refresh token. Where each can be used once, that would sign out the tab which the
 * login came from.
 */
export async function holdRenewals(page: Page, onHeld: () => void): Promise<void> {
  const session = await page.context().newCDPSession(page);
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const holds = isRenewal(request);
    if (holds) onHeld();
    const answered = holds
      ? session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      : session.send("Fetch.continueRequest", { requestId });
    // It fails only for a request that has gone with its page.
    answered.catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: PATTERNS });
}
