import type { Browser } from "playwright-core";
import { guardAnswer, type Paused, refusedSocketIn } from "./answer-guard.ts";
import type { RequestRules } from "./request-rules.ts";

export interface RequestGuard {
  /** From now on scripts, styles and fonts are judged too, since a step may ask for anything as one of those. */
  pauseEverything(): Promise<void>;
  /** Call this only once the pages are closed, since a page sends its beacons as it goes. */
  end(): Promise<void>;
}

interface Options {
  origin: string;
  /** Added to requests to that origin, and to no other. */
  headers: Record<string, string>;
  rules: RequestRules;
  /** Runs in each worker, before its own script. */
  workerPrelude: string;
  onBlocked(method: string, url: string, isWindow: boolean): void;
  /** A window tried to go to another origin. */
  onLeave(url: string): void;
}

/** A pattern with no conditions. */
const EVERY_REQUEST = [{}];

// Each pause costs a round trip, and a dev server's page loads hundreds of modules. Those can only be GETs, so while
// the page loads, a script or a style sheet is paused only if its address has the look of a call.
const DATA_TYPES = [
  "Document",
  "XHR",
  "Fetch",
  "EventSource",
  "Ping",
  "CSPViolationReport",
  "Image",
  "Media",
  "Other",
] as const;
const CALL_MARKS = [
  "callback=",
  "jsonp",
  "action=",
  "_method=",
  ".php",
  "/api/",
  "delete",
  "remove",
  "logout",
  "signout",
];
const WHILE_LOADING = [
  ...DATA_TYPES.map((resourceType) => ({ resourceType })),
  ...CALL_MARKS.map((mark) => ({ urlPattern: `*${mark}*` })),
];

const inLowerCase = (headers: Record<string, string>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/**
 * Stands in front of the whole browser, where it sees frames, workers, beacons and each hop of a redirect. Playwright's
 * own routing misses some of those, and carries added headers through redirects to other origins.
 */
export async function guardRequests(browser: Browser, options: Options): Promise<RequestGuard> {
  const { origin, headers, rules, workerPrelude, onBlocked, onLeave } = options;
  const session = await browser.newBrowserCDPSession();
  const hasHeaders = Object.keys(headers).length > 0;

  const isWindow = async ({ resourceType, frameId }: Paused) =>
    resourceType === "Document" &&
    session.send("Target.getTargetInfo", { targetId: frameId }).then(
      ({ targetInfo }) => targetInfo.type === "page",
      () => false,
    );

  async function decide(paused: Paused) {
    const { requestId, request, resourceType } = paused;
    const url = new URL(request.url);
    const isOurs = url.origin === origin;
    // An aborted navigation leaves the page as it is, with no error page in its place.
    const refuse = () => session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    const judged = { method: request.method, url, body: request.postData ?? "", headers: inLowerCase(request.headers) };
    const socket = refusedSocketIn(judged);
    if (socket) {
      onBlocked("WebSocket to", socket, false);
      return refuse();
    }
    const ruling = rules.rule(judged, resourceType);
    if (ruling === "block") onBlocked(request.method, request.url, await isWindow(paused));
    if (ruling !== "send") return refuse();
    if (!isOurs && (await isWindow(paused))) {
      onLeave(request.url);
      return refuse();
    }
    const all = Object.entries({ ...request.headers, ...headers }).map(([name, value]) => ({ name, value }));
    return session.send("Fetch.continueRequest", {
      requestId,
      ...(isOurs && hasHeaders && { headers: all }),
      // Chromium gives this type to the script of a worker or a service worker, and to speculation rules.
      ...(resourceType === "Other" && { interceptResponse: true }),
    });
  }

  session.on("Fetch.requestPaused", (paused) => {
    const isAnswer = paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined;
    // It fails only for a request that has gone with its page.
    (isAnswer ? guardAnswer(session, paused, workerPrelude) : decide(paused)).catch(() => {});
  });
  await session.send("Fetch.enable", { patterns: hasHeaders ? EVERY_REQUEST : WHILE_LOADING });

  return {
    async pauseEverything() {
      await session.send("Fetch.enable", { patterns: EVERY_REQUEST });
    },
    end: () => session.detach().catch(() => {}),
  };
}
