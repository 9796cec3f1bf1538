import { randomBytes } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parse as parseContentType } from "content-type";
import { POLICY_TIMING } from "../review/policy-timing.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { decompressorsFor } from "./compression.ts";
import { editBytes } from "./page-bytes.ts";
import { editMarkup } from "./page-markup.ts";
import { allowOverlay, nonceOf } from "./policy.ts";
import { isNavigation, ownOrigin } from "./request.ts";

interface SiteAnswer {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Readable;
}

const PAGE_TYPES = ["text/html", "application/xhtml+xml"];
/** An answer with one of these has no body, or only a part of one. */
const STATUSES_WITHOUT_PAGE = [204, 205, 206, 304];
/** These describe the bytes that the site sent, so they are wrong for the edited page. */
const ORIGINAL_BODY_HEADERS = ["content-encoding", "content-length", "etag", "last-modified"];
const POLICY_HEADERS = ["content-security-policy", "content-security-policy-report-only"];

function isPage({ status, headers }: SiteAnswer, type: string): boolean {
  const isDownload = /^attachment/i.test(String(headers["content-disposition"]));
  // Browsers also show a page whose type runs on, as in `text/html, text/html`.
  const isHtml = PAGE_TYPES.some((pageType) => type.startsWith(pageType));
  return isHtml && !isDownload && !STATUSES_WITHOUT_PAGE.includes(status);
}

/** Passes an answer on as it arrives: a page with the overlay added, anything else as it is. */
export async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  answer: SiteAnswer,
  toProxy = (address: string) => address,
): Promise<void> {
  const { type, parameters } = parseContentType(String(answer.headers["content-type"] ?? ""));
  const contentEncoding = String(answer.headers["content-encoding"] ?? "");
  const decompressors = isPage(answer, type) ? decompressorsFor(contentEncoding) : undefined;
  if (!decompressors) {
    response.writeHead(answer.status, answer.headers).flushHeaders();
    return pipeline(answer.body, response);
  }

  const headers: OutgoingHttpHeaders = { ...answer.headers, "cache-control": "no-store" };
  for (const name of ORIGINAL_BODY_HEADERS) delete headers[name];
  const policies = POLICY_HEADERS.filter((name) => headers[name]);
  const nonce = nonceOf(policies.map((name) => headers[name]).join()) ?? randomBytes(12).toString("base64");
  const needs = { route: `${ownOrigin(request)}${ROUTE_PATH}/`, nonce };
  for (const name of policies) headers[name] = allowOverlay(String(headers[name]), needs);
  if (policies.length > 0) {
    // The page is not cached, and this is the one header that its script can read without asking for it again.
    const described = encodeURIComponent(policies.map((name) => headers[name]).join());
    headers["server-timing"] = [headers["server-timing"] ?? [], `${POLICY_TIMING};desc="${described}"`]
      .flat()
      .join(", ");
  }

  const edit = editMarkup({ ...needs, isNavigation: isNavigation(request), toProxy });
  response.writeHead(answer.status, headers).flushHeaders();
  return pipeline([answer.body, ...decompressors, editBytes(edit, parameters.charset), response]);
}
