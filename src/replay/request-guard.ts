import type { Browser } from "playwright-core";
import { identify } from "../mock/protocols/identify.ts";

export interface RequestGuard {
  /** From now on, whatever may write is refused. */
  blockWrites(): Promise<void>;
  /** Call this only once the pages are closed, since a page sends its beacons as it goes. */
  end(): Promise<void>;
}

interface Options {
  origin: string;
  /** Added to requests to that origin, and to no other. */
  headers: Record<string, string>;
  onWrite(method: string, url: string): void;
  /** A window tried to go to another origin. */
  onLeave(url: string): void;
}

interface Sent {
  method: string;
  url: string;
  postData?: string;
  headers: Record<string, string>;
}

/** A pattern with no conditions. */
const EVERY_REQUEST = {};

function onlyReads({ method, url, postData, headers }: Sent): boolean {
  // A preflight is for a request that has already been let through.
  if (method === "OPTIONS") {
    return Object.keys(headers).some((name) => name.toLowerCase() === "access-control-request-method");
  }
  const queries = identify(method, url, postData)?.calls.filter(({ key }) => key.startsWith("graphql:")) ?? [];
  return queries.length ? queries.every(({ writes }) => !writes) : method === "GET" || method === "HEAD";
}

/**
 * Stands in front of the whole browser, where it sees frames, workers, beacons and each hop of a redirect. Playwright's
 * own routing misses some of those, and carries added headers through redirects to other origins.
 */
export async function guardRequests(browser: Browser, options: Options): Promise<RequestGuard> {
  const { origin, headers, onWrite, onLeave } = options;
  const session = await browser.newBrowserCDPSession();
  const hasHeaders = Object.keys(headers).length > 0;
  let blocking = false;

  const isWindow = (targetId: string) =>
    session.send("Target.getTargetInfo", { targetId }).then(
      ({ targetInfo }) => targetInfo.type === "page",
      () => false,
    );

  async function decide(requestId: string, request: Sent, frameId: string | undefined) {
    const isOurs = new URL(request.url).origin === origin;
    // An aborted navigation leaves the page as it is, with no error page in its place.
    const refuse = () => session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    if (blocking && !onlyReads(request)) {
      onWrite(request.method, request.url);
      return refuse();
    }
    if (frameId && !isOurs && (await isWindow(frameId))) {
      onLeave(request.url);
      return refuse();
    }
    if (!isOurs || !hasHeaders) return session.send("Fetch.continueRequest", { requestId });
    const all = Object.entries({ ...request.headers, ...headers }).map(([name, value]) => ({ name, value }));
    return session.send("Fetch.continueRequest", { requestId, headers: all });
  }

  session.on("Fetch.requestPaused", ({ requestId, request, resourceType, frameId }) => {
    // It fails only for a request that has gone with its page.
    decide(requestId, request, resourceType === "Document" ? frameId : undefined).catch(() => {});
  });
  // Each pause costs a round trip, and a dev server's page makes hundreds of requests, so few are paused at first.
  await session.send("Fetch.enable", { patterns: [hasHeaders ? EVERY_REQUEST : { resourceType: "Document" }] });

  return {
    async blockWrites() {
      blocking = true;
      await session.send("Fetch.enable", { patterns: [EVERY_REQUEST] });
    },
    end: () => session.detach().catch(() => {}),
  };
}
