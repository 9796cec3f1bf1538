import type { Page, Request } from "playwright-core";
import { isLoopbackHost } from "../review/hosts.ts";

/** What became of a page's requests and scripts since it was last loaded. */
export interface Traffic {
  /** The status of each of the app's own reads, or 0 where there was no answer. */
  reads: { url: string; status: number }[];
  failedImages: string[];
  refusedImages: string[];
  thrown: Error[];
}

const MAX_THROWN = 50;
const DATA_TYPES = ["fetch", "xhr"];

const nothingYet = (): Traffic => ({ reads: [], failedImages: [], refusedImages: [], thrown: [] });

export function watchTraffic(page: Page, origin: string): { now(): Traffic; reset(): void } {
  let traffic = nothingYet();
  function noteRead(request: Request, status: number) {
    const url = URL.parse(request.url());
    // Others' servers, such as those of analytics, say nothing about whether the page has its data.
    const isOwn = url?.origin === origin || isLoopbackHost(url?.hostname ?? "");
    if (isOwn && DATA_TYPES.includes(request.resourceType())) traffic.reads.push({ url: request.url(), status });
  }
  page.on("response", (response) => {
    const request = response.request();
    noteRead(request, response.status());
    // The server of a single-page app answers any address with its page.
    const isPage = response.ok() && response.headers()["content-type"]?.includes("text/html");
    if (request.resourceType() === "image" && (response.status() >= 400 || isPage))
      traffic.failedImages.push(request.url());
  });
  page.on("requestfailed", (request) => {
    // That is how the guards refuse a request, and how a page cancels one.
    const wasAborted = request.failure()?.errorText === "net::ERR_ABORTED";
    if (request.resourceType() === "image")
      (wasAborted ? traffic.refusedImages : traffic.failedImages).push(request.url());
    if (!wasAborted) noteRead(request, 0);
  });
  page.on("pageerror", (error) => {
    if (traffic.thrown.length < MAX_THROWN) traffic.thrown.push(error);
  });
  return {
    now: () => traffic,
    reset() {
      traffic = nothingYet();
    },
  };
}
