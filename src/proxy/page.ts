import { randomBytes } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createBrotliDecompress, createUnzip } from "node:zlib";
import { ROUTE_PATH } from "../route/core.ts";
import { editBytes } from "./page-bytes.ts";
import { editMarkup } from "./page-markup.ts";
import { allowOverlay, nonceOf } from "./policy.ts";

// Like a browser, these show as much of a cut-off or empty body as there is.
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const unbrotli = () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });

/** The encodings that a page can be read in, and so the only ones that a site is offered. */
export const DECODERS = new Map<string, () => Transform>([
  ["gzip", unzip],
  ["deflate", unzip],
  ["br", unbrotli],
]);

export interface SiteAnswer {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Readable;
}

export const ownOrigin = (request: IncomingMessage) => `http://${request.headers.host}`;

/** Browsers say what a request is for. Any other client is taken to want the page. */
export const isNavigation = ({ headers }: IncomingMessage) =>
  /^(document|i?frame)$/.test(headers["sec-fetch-dest"] ?? "document");

function isPage({ status, headers }: SiteAnswer): boolean {
  return (
    /^(text\/html|application\/xhtml\+xml)/i.test(String(headers["content-type"])) &&
    !/^attachment/i.test(String(headers["content-disposition"])) &&
    ![204, 205, 206, 304].includes(status)
  );
}

/** Passes an answer on as it arrives: a page with the overlay added, anything else as it is. */
export async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  answer: SiteAnswer,
  toProxy = (address: string) => address,
): Promise<void> {
  const encodings = String(answer.headers["content-encoding"] ?? "").toLowerCase();
  const decoders = (encodings.match(/\b(?!identity)\w+/g) ?? []).reverse().map((name) => DECODERS.get(name));
  if (!isPage(answer) || !decoders.every((decoder) => decoder !== undefined)) {
    response.writeHead(answer.status, answer.headers).flushHeaders();
    return pipeline(answer.body, response);
  }

  const headers: OutgoingHttpHeaders = { ...answer.headers, "cache-control": "no-store" };
  for (const name of ["content-encoding", "content-length", "etag", "last-modified"]) delete headers[name];
  const policies = ["content-security-policy", "content-security-policy-report-only"].filter((name) => headers[name]);
  const nonce = nonceOf(policies.map((name) => headers[name]).join()) ?? randomBytes(12).toString("base64");
  const needs = { route: `${ownOrigin(request)}${ROUTE_PATH}/`, nonce };
  for (const name of policies) headers[name] = allowOverlay(String(headers[name]), needs);

  const edit = editMarkup({ ...needs, isNavigation: isNavigation(request), toProxy });
  response.writeHead(answer.status, headers).flushHeaders();
  const decoding = decoders.map((decoder) => decoder());
  return pipeline([answer.body, ...decoding, editBytes(edit, String(headers["content-type"])), response]);
}
