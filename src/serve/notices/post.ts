import { lookup } from "node:dns";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import { DAY_MS } from "../access/credentials.ts";
import { codeOf, type SendFailure, withDeadline } from "./attempt.ts";
import type { NoticeDestination } from "./entries.ts";
import { whyLiteralRefused, whyRefused } from "./networks.ts";
import type { NoticeParts } from "./parts.ts";
import { signatureHeaders } from "./webhook.ts";

const TIMEOUT_MS = 15_000;

class RefusedAddress extends Error {}

/** The addresses that are checked are the very ones that are connected to, so a second answer from DNS gains nothing. */
function guardedLookup(allowsPrivate: boolean): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      const [first] = found ?? [];
      if (error || !first) return done(error, "");
      const refusal = found.map(({ address }) => whyRefused(hostname, address, allowsPrivate)).find(Boolean);
      if (refusal) return done(new RefusedAddress(refusal), "");
      return options.all ? done(null, found) : done(null, first.address, first.family);
    });
}

export function retryAfterMs(header: string | undefined, nowMs = Date.now()): number | undefined {
  const waitMs = /^\d+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - nowMs;
  return waitMs > 0 ? Math.min(waitMs, DAY_MS) : undefined;
}

function failureOf({ kind }: NoticeDestination, { statusCode: status = 0, headers }: IncomingMessage) {
  if (status >= 200 && status < 300) return undefined;
  const isRedirect = status >= 300 && status < 400;
  return {
    reason: `It answered ${status}${isRedirect ? ", and redirects are not followed" : ""}.`,
    // Slack's 400 is about this message, which would hold up all later ones.
    isFinal: status === 410 || status === 413 || (kind === "slack" && status === 400),
    retryAfterMs: retryAfterMs(headers["retry-after"]),
  };
}

/** Not `fetch`, which cannot be told which addresses to refuse. The answer's body is never read. */
export async function post(parts: NoticeParts, destination: NoticeDestination, id: string, body: string) {
  const { allowsPrivate } = parts.settings.notices;
  const url = new URL(destination.url);
  const refused = (why: string): SendFailure => ({ reason: `The address was not called. ${why}` });
  const refusal = whyLiteralRefused(url, allowsPrivate);
  if (refusal) return refused(refusal);
  const headers = {
    "content-type": "application/json",
    "user-agent": "Maple",
    ...(destination.secret && signatureHeaders(destination.secret, id, body)),
  };
  const request = url.protocol === "https:" ? httpsRequest : httpRequest;

  const send = (signal: AbortSignal) =>
    new Promise<SendFailure | undefined>((resolve) => {
      request(url, { method: "POST", headers, signal, agent: false, lookup: guardedLookup(allowsPrivate) })
        .on("response", (response) => {
          resolve(failureOf(destination, response));
          response.destroy();
        })
        .on("error", (error) => {
          if (error instanceof RefusedAddress) resolve(refused(error.message));
          else if (signal.aborted) resolve({ reason: `It did not answer within ${TIMEOUT_MS / 1000} seconds.` });
          else resolve({ reason: `It could not be reached (${codeOf(error)}).` });
        })
        .on("close", () => resolve({ reason: "It closed the connection without an answer." }))
        .end(body);
    });
  return withDeadline(TIMEOUT_MS, parts.stopped, send);
}
