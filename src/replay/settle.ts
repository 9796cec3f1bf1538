import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import { ask } from "./in-page.ts";

const POLL_MS = 10;
/** A ticker or a canvas never stops, so the wait for motion is shorter than the wait for requests. */
const MAX_MOTION_MS = 1_000;
/** Requests of these types may never finish, or do not change what the page shows. */
const IGNORED_RESOURCE_TYPES = ["eventsource", "websocket", "media", "ping", "other"];

/**
 * Returns a function that waits until the page's requests are answered and the page is still. That function returns
 * the addresses of the requests that it gave up on.
 */
export function watchSettling(page: Page): (timeoutMs: number) => Promise<string[]> {
  const waiting = new Set<Request>();
  let started = 0;
  page.on("request", (request) => {
    if (IGNORED_RESOURCE_TYPES.includes(request.resourceType())) return;
    waiting.add(request);
    started++;
  });
  page.on("response", (response) => {
    if (response.headers()["content-type"]?.includes("event-stream")) waiting.delete(response.request());
  });
  page.on("requestfinished", (request) => waiting.delete(request));
  page.on("requestfailed", (request) => waiting.delete(request));

  return async (timeoutMs) => {
    const deadline = Date.now() + timeoutMs;
    let before: number;
    do {
      while (waiting.size && Date.now() < deadline) await sleep(POLL_MS);
      before = started;
      await ask(page, "stillness", MAX_MOTION_MS);
    } while ((waiting.size || started !== before) && Date.now() < deadline);
    const unanswered = [...waiting].map((request) => request.url());
    // A long poll must not cost every later step the same wait.
    waiting.clear();
    return unanswered;
  };
}
