import type { Page } from "playwright-core";
import { keyOfRequest } from "./denied.ts";
import { type AnswerForm, watchAnswerUse } from "./page/answer-use.ts";

const MARK = "maple-made-up-";
const PATTERNS = [{ resourceType: "Fetch" }, { resourceType: "XHR" }, { urlPattern: `*${MARK}*` }] as const;

/** The text of the answer to the request at this place in the list. */
export const madeUpText = (index: number) => `${MARK}${index}-`;

/**
 * Answers the requests that have these keys inside the browser, so they still reach no server. All others go on to the
 * guards. Returns its clean-up.
 */
export async function makeUpAnswers(page: Page, keys: string[], form: AnswerForm): Promise<() => Promise<void>> {
  await page.addInitScript(watchAnswerUse, { mark: MARK, form });
  const session = await page.context().newCDPSession(page);
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const index = keys.indexOf(keyOfRequest(request.method, request.url, request.postData));
    function decide() {
      if (request.url.includes(MARK)) return session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
      if (index < 0) return session.send("Fetch.continueRequest", { requestId });
      const headers = {
        "content-type": "application/json",
        "access-control-allow-origin": new URL(page.url()).origin,
        "access-control-allow-credentials": "true",
      };
      return session.send("Fetch.fulfillRequest", {
        requestId,
        responseCode: 200,
        responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
        body: btoa(JSON.stringify([madeUpText(index)])),
      });
    }
    // It fails only for a request that has gone with its page.
    decide().catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: [...PATTERNS] });
  return () => session.detach().catch(() => {});
}
