import type { CDPSession } from "playwright-core";
import type { PausedRequest } from "./session-requests.ts";

/** What Chromium says of a request that it has paused, before it is sent or once it is answered. */
export interface Paused {
  requestId: string;
  request: { method: string; url: string; postData?: string; headers: Record<string, string> };
  resourceType: string;
  frameId: string;
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: { name: string; value: string }[];
}

/** A directive counts only at the very start of a script. */
const STRICT_START = /^(\s|\/\/.*\n|\/\*([^*]|\*(?!\/))*\*\/)*["']use strict["']/;

const REPORT_PATH = "/maple-refused-socket";
const NO_SOCKETS = `connect-src http: https: data: blob:; report-uri ${REPORT_PATH}`;

/** The address of the socket that a service worker was refused, if the request is the browser's report of that. */
export function refusedSocketIn({ url, body }: PausedRequest): string | undefined {
  return url.pathname === REPORT_PATH ? (/"blocked-uri":"([^"]+)"/.exec(body)?.[1] ?? "a server") : undefined;
}

/** Passes an answer on, unless it is one that could lead to traffic which no request guard sees. */
export async function guardAnswer(session: CDPSession, paused: Paused, workerPrelude: string): Promise<unknown> {
  const { requestId, request, responseStatusCode: responseCode, responseHeaders = [] } = paused;
  const type = responseHeaders.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
  // What these rules prefetch is never paused.
  if (type.includes("speculationrules"))
    return session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
  if (responseCode !== 200 || !/(java|ecma)script/i.test(type))
    return session.send("Fetch.continueRequest", { requestId });

  // Chromium keeps a service worker whose script was rewritten away from this machine's other ports.
  if (request.headers["Service-Worker"]) {
    const policy = { name: "content-security-policy", value: NO_SOCKETS };
    return session.send("Fetch.continueResponse", {
      requestId,
      responseCode,
      responseHeaders: [...responseHeaders, policy],
    });
  }

  // A worker could send on a socket before Node reaches it, so its script has to arrive with the guard in it.
  const { body, base64Encoded } = await session.send("Fetch.getResponseBody", { requestId });
  const code = Buffer.from(body, base64Encoded ? "base64" : "utf8").toString();
  const directive = STRICT_START.test(code.slice(0, 2_000)) ? '"use strict";' : "";
  return session.send("Fetch.fulfillRequest", {
    requestId,
    responseCode,
    responseHeaders: responseHeaders.filter(({ name }) => !/^content-(length|encoding)$/i.test(name)),
    body: Buffer.from(directive + workerPrelude + code).toString("base64"),
  });
}
