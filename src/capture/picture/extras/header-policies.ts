// A script cannot see its own page's headers, and the page must never be requested again: its address may confirm an
// order.

import { untappedFetch } from "../../../mock/current-tap.ts";
import { POLICY_TIMING } from "../../../review/policy-timing.ts";
import { canReadCacheAlone, READ_TIMEOUT_MS } from "./files.ts";

const HEADERS = ["content-security-policy", "content-security-policy-report-only"];
/** Vite's dev server varies a page by `Sec-Fetch-Dest`, and Next.js's forbids storing it. A miss is an error in the console. */
const NEVER_IN_CACHE = 'script[src$="/@vite/client"],nextjs-portal';
const EMPTY_IMAGE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>";

/** From the browser's stored copy of the page. With `only-if-cached`, the lack of one is an error and not a request. */
async function fromCache(): Promise<string[]> {
  const [navigation] = performance.getEntriesByType("navigation");
  const response = await untappedFetch(navigation?.name ?? location.href, {
    cache: "only-if-cached",
    mode: "same-origin",
    signal: AbortSignal.timeout(READ_TIMEOUT_MS),
  });
  response.body?.cancel();
  return HEADERS.map((name) => response.headers.get(name) ?? "");
}

/** The last resort, since a refusal is reported as a violation. Other hosts are taken to be forbidden, untried. */
async function fromTrying(): Promise<string[]> {
  const image = new Image();
  image.src = EMPTY_IMAGE;
  const images = await image.decode().then(
    () => "data:",
    () => "'none'",
  );
  return [`img-src ${images}; connect-src 'self'`];
}

let found: Promise<string[]> | undefined;

/** The policies in the page's headers, or one that forbids a capture what they do. */
export function headerPolicies(mayFetch: boolean): Promise<string[]> {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const told = navigation?.serverTiming?.find(({ name }) => name === POLICY_TIMING);
  if (told) return Promise.resolve([decodeURIComponent(told.description)]);
  // A service worker would be handed the request, and could pass it to the server.
  const mayReadCache = mayFetch && canReadCacheAlone() && !navigator.serviceWorker?.controller;
  found ??= mayReadCache && !document.querySelector(NEVER_IN_CACHE) ? fromCache().catch(fromTrying) : fromTrying();
  return found;
}
