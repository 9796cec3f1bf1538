import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import { ask } from "./in-page.ts";

const POLL_MS = 10;
/** A ticker or a canvas never stops, so motion gets less patience than requests do. */
const MAX_MOTION_MS = 1_000;

/** Returns what waits until the page has its answers and is still. That gives the addresses which it gave up on. */
export function watchSettling(page: Page): (timeoutMs: number) => Promise<string[]> {
  const waiting = new Set<Request>();
  let started = 0;
  page.on("request", (request) => {
    if (/^(eventsource|websocket|media|ping|other)$/.test(request.resourceType())) return;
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
