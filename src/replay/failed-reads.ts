import type { Page, Request } from "playwright-core";
import type { CommentContext } from "../review/context.ts";

const DATA_TYPES = ["fetch", "xhr"];

const pathOf = (url: string) => URL.parse(url, "http://page")?.pathname;

/** Returns a function that says whether a request for the page's data has failed that did not fail for the reviewer. */
export function watchFailedReads(page: Page, { failedRequests = [] }: CommentContext): () => boolean {
  const known = failedRequests.map(({ url }) => pathOf(url));
  let hasFailed = false;
  function note(request: Request) {
    // A replay refuses writes itself, and what it refuses says nothing about the data.
    const isRead = request.method() === "GET" && DATA_TYPES.includes(request.resourceType());
    hasFailed ||= isRead && !known.includes(pathOf(request.url()));
  }
  page.on("response", (response) => response.status() >= 400 && note(response.request()));
  // A page cancels what it no longer needs.
  page.on("requestfailed", (request) => request.failure()?.errorText !== "net::ERR_ABORTED" && note(request));
  return () => hasFailed;
}
