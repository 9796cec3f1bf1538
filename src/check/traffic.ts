import { setTimeout as sleep } from "node:timers/promises";
import type { Page, Request } from "playwright-core";
import { isLoopbackHost } from "../review/hosts.ts";

/** What became of a page's requests and scripts since it was last loaded. */
export interface Traffic {
  /** The app's own reads that have no answer yet. */
  waiting: Set<Request>;
  /** The status of each of the app's own reads, or 0 where there was no answer. */
  reads: { url: string; status: number }[];
  /** Scripts' requests to any server that were refused with 401 or 403, or aborted, which has the status 0. */
  turnedDown: { request: Request; status: number }[];
  failedImages: string[];
  refusedImages: string[];
  thrown: Error[];
}

/** A mistake in the code that a framework or an error boundary has caught, and has only logged. */
export class LoggedError extends Error {}

const MISTAKE = /^[^\n]{0,80}?(?:\n\n)?(?<name>(?:Type|Reference|Range)Error): (?<message>.*)\n +at /;
const FAILED_REQUEST = /failed to fetch|network ?error|load failed/i;
const MAX_THROWN = 50;
/** Such a request stays open until there is news. */
const LONG_POLL =
  /poll|events?\b|stream|subscri|socket|sockjs|sync|listen|watch|changes|updates|live|notif|\bhub|\bsse\b|channel|hmr/i;
const POLL_MS = 20;
const DATA_TYPES = ["fetch", "xhr"];

export const isRefused = ({ status }: { status: number }) => status === 401 || status === 403;

const nothingYet = (): Traffic => ({
  waiting: new Set(),
  reads: [],
  turnedDown: [],
  failedImages: [],
  refusedImages: [],
  thrown: [],
});

/** The reads that the page is waiting for now, without those that are meant to wait. */
export function awaitedReads({ waiting }: Traffic): Request[] {
  return [...waiting].filter((request) => !LONG_POLL.test(request.url().replace(/^\w+:\/\/[^/]*/, "")));
}

/** Waits for some reads, and gives the address of one that gets no answer in time. */
export async function firstUnanswered(
  traffic: Traffic,
  reads: Request[],
  timeoutMs: number,
): Promise<string | undefined> {
  const deadline = Date.now() + timeoutMs;
  const left = () => reads.find((request) => traffic.waiting.has(request));
  while (left() && Date.now() < deadline) await sleep(POLL_MS);
  return left()?.url();
}

/** The traffic so far, but for the requests at or under some paths. */
export function trafficWithout(traffic: Traffic, paths: string[]): Traffic {
  const isKept = (url: string) =>
    !paths.some((path) => `${new URL(url).pathname}/`.startsWith(path.replace(/\/?$/, "/")));
  return {
    ...traffic,
    reads: traffic.reads.filter(({ url }) => isKept(url)),
    turnedDown: traffic.turnedDown.filter(({ request }) => isKept(request.url())),
  };
}

export function watchTraffic(page: Page, origin: string): { now(): Traffic; reset(): void } {
  let traffic = nothingYet();
  function isOwnRead(request: Request): boolean {
    const url = URL.parse(request.url());
    // Others' servers, such as those of analytics, say nothing about whether the page has its data.
    const isOwn = url?.origin === origin || isLoopbackHost(url?.hostname ?? "");
    return isOwn && DATA_TYPES.includes(request.resourceType());
  }
  function noteRead(request: Request, status: number) {
    if (traffic.waiting.delete(request)) traffic.reads.push({ url: request.url(), status });
  }
  function noteTurnedDown(request: Request, status: number) {
    if (DATA_TYPES.includes(request.resourceType())) traffic.turnedDown.push({ request, status });
  }
  page.on("request", (request) => isOwnRead(request) && traffic.waiting.add(request));
  page.on("response", (response) => {
    const request = response.request();
    noteRead(request, response.status());
    if (isRefused({ status: response.status() })) noteTurnedDown(request, response.status());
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
    if (wasAborted) noteTurnedDown(request, 0);
    if (wasAborted) traffic.waiting.delete(request);
    else noteRead(request, 0);
  });
  function noteThrown(error: Error) {
    const isKnown = traffic.thrown.some(
      (known) => known.message === error.message && known instanceof LoggedError !== error instanceof LoggedError,
    );
    if (!isKnown && traffic.thrown.length < MAX_THROWN) traffic.thrown.push(error);
  }
  page.on("pageerror", noteThrown);
  page.on("console", (logged) => {
    const stack = logged.type() === "error" ? logged.text().replace(/^(%[os]\s*)+/, "") : "";
    const { name, message } = MISTAKE.exec(stack)?.groups ?? {};
    if (name && message && !FAILED_REQUEST.test(message))
      noteThrown(Object.assign(new LoggedError(message), { name, stack }));
  });
  return {
    now: () => traffic,
    reset() {
      traffic = nothingYet();
    },
  };
}
