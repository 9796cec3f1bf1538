import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import { ask } from "./in-page.ts";

const POLL_MS = 10;
/** A ticker or a canvas never stops, so the wait for motion is shorter than the wait for requests. */
const MAX_MOTION_MS = 1_000;
/** A page whose last script arrived this recently is still loading its code, as it does from a busy dev server. */
const SCRIPT_GAP_MS = 2_000;
/** How long all the waits of one page may run over for that. */
const MAX_OVERTIME_MS = 20_000;
/** Requests of these types may never finish, or do not change what the page shows. */
const IGNORED_RESOURCE_TYPES = ["eventsource", "websocket", "media", "ping", "other"];

/**
 * Returns a function that waits until the page's requests are answered and the page is still. That function returns
 * the addresses of the requests that it gave up on. `hurry` is called before each wait for stillness.
 */
export function watchSettling(page: Page, hurry?: () => Promise<void>): (timeoutMs: number) => Promise<string[]> {
  const waiting = new Set<Request>();
  let started = 0;
  let lastScriptAt = 0;
  let overtimeLeftMs = MAX_OVERTIME_MS;
  page.on("request", (request) => {
    if (IGNORED_RESOURCE_TYPES.includes(request.resourceType())) return;
    waiting.add(request);
    started++;
  });
  page.on("response", (response) => {
    if (response.headers()["content-type"]?.includes("event-stream")) waiting.delete(response.request());
  });
  page.on("requestfinished", (request) => {
    waiting.delete(request);
    if (request.resourceType() === "script") lastScriptAt = Date.now();
  });
  page.on("requestfailed", (request) => waiting.delete(request));

  return async (timeoutMs) => {
    const deadline = Date.now() + timeoutMs;
    const hasTime = () =>
      Date.now() < Math.max(deadline, Math.min(lastScriptAt + SCRIPT_GAP_MS, deadline + overtimeLeftMs));
    let before: number;
    do {
      while (waiting.size && hasTime()) await sleep(POLL_MS);
      before = started;
      await hurry?.();
      await ask(page, "stillness", MAX_MOTION_MS);
    } while ((waiting.size || started !== before) && hasTime());
    overtimeLeftMs -= Math.max(0, Date.now() - deadline);
    const unanswered = [...waiting].map((request) => request.url());
    // A long poll must not cost every later step the same wait.
    waiting.clear();
    return unanswered;
  };
}
