import { randomBytes } from "node:crypto";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { parse as parseContentType } from "content-type";
import { POLICY_TIMING } from "../review/policy-timing.ts";
import { ROUTE_PATH } from "../route/core.ts";
import type { ToProxy } from "./addresses.ts";
import { decompressorsFor } from "./compression.ts";
import { hasIntegrity } from "./integrity.ts";
import { sendNotice } from "./notice.ts";
import { editBytes } from "./page-bytes.ts";
import { editMarkup } from "./page-markup.ts";
import { allowOverlay, nonceOf } from "./policy.ts";
import { isNavigation, ownOrigin } from "./request.ts";
import { editSheet, mayEditSheet, type UnhashedSheets } from "./style-sheet.ts";

interface SiteAnswer {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Readable;
}

/** What is known of a running site, whose answers may name it by its full address. */
interface ProxiedSite {
  toProxy: ToProxy;
  unhashed: UnhashedSheets;
  /** The hashes that the link to this answer named. */
  integrity: string | undefined;
}

const PAGE_TYPES = ["text/html", "application/xhtml+xml"];
/** An answer with one of these has no body, or only a part of one. */
const STATUSES_WITHOUT_PAGE = [204, 205, 206, 304];
/** These describe the bytes that the site sent, so they are wrong for an edited answer. */
const ORIGINAL_BODY_HEADERS = ["content-encoding", "content-length", "etag", "last-modified"];
const POLICY_HEADERS = ["content-security-policy", "content-security-policy-report-only"];

function isPage({ status, headers }: SiteAnswer, type: string): boolean {
  const isDownload = /^attachment/i.test(String(headers["content-disposition"]));
  // Browsers also show a page whose type runs on, as in `text/html, text/html`.
  const isHtml = PAGE_TYPES.some((pageType) => type.startsWith(pageType));
  return isHtml && !isDownload && !STATUSES_WITHOUT_PAGE.includes(status);
}

function withoutBodyHeaders(given: OutgoingHttpHeaders): OutgoingHttpHeaders {
  return Object.fromEntries(Object.entries(given).filter(([name]) => !ORIGINAL_BODY_HEADERS.includes(name)));
}

function pageEdit(request: IncomingMessage, answer: SiteAnswer, type: string, site: ProxiedSite | undefined) {
  const headers: OutgoingHttpHeaders = { ...withoutBodyHeaders(answer.headers), "cache-control": "no-store" };
  const policies = POLICY_HEADERS.filter((name) => headers[name]);
  const policy = policies.map((name) => headers[name]).join();
  const nonce = nonceOf(policy) ?? randomBytes(12).toString("base64");
  const toProxy = site?.toProxy ?? ((address: string) => address);
  const needs = { route: `${ownOrigin(request)}${ROUTE_PATH}/`, nonce, toProxy };
  for (const name of policies) headers[name] = allowOverlay(String(headers[name]), needs);
  if (policies.length > 0) {
    // The page is not cached, and this is the one header that its script can read without asking for it again.
    const described = encodeURIComponent(policies.map((name) => headers[name]).join());
    headers["server-timing"] = [headers["server-timing"] ?? [], `${POLICY_TIMING};desc="${described}"`]
      .flat()
      .join(", ");
  }
  const edit = editMarkup({
    ...needs,
    url: new URL(ownOrigin(request) + request.url),
    isNavigation: isNavigation(request),
    isXml: type.includes("xml"),
    policy: String(answer.headers["content-security-policy"] ?? ""),
    unhashed: site?.unhashed,
  });
  return { headers, edit };
}

/** The same address gives the site's own bytes to a script, so a cache must keep the two apart. */
const varyingByUse = (headers: OutgoingHttpHeaders) => ({
  ...headers,
  vary: [headers.vary ?? [], "sec-fetch-dest", "sec-fetch-mode"].flat().join(", "),
});

/** Passes an answer on: a page with the overlay added, a site's style sheet with the proxy's addresses, the rest as it is. */
export async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  answer: SiteAnswer,
  site?: ProxiedSite,
): Promise<void> {
  const { type, parameters } = parseContentType(String(answer.headers["content-type"] ?? ""));
  const decompressors = decompressorsFor(String(answer.headers["content-encoding"] ?? ""));
  const isSheet = site && answer.status === 200 && (type === "text/css" || !!site.integrity);
  const headers = isSheet ? varyingByUse(answer.headers) : answer.headers;

  if (decompressors && isSheet && (site.integrity || mayEditSheet(request, site.unhashed))) {
    const plain = new PassThrough();
    const [bytes] = await Promise.all([buffer(plain), pipeline([answer.body, ...decompressors, plain])]);
    if (site.integrity && !hasIntegrity(bytes, site.integrity)) {
      const detail = "The site's file does not have the hash in its link's integrity attribute.";
      return sendNotice(request, response, 502, { title: "This style sheet is refused", detail });
    }
    response.writeHead(answer.status, withoutBodyHeaders(headers));
    return pipeline([Readable.from([bytes]), editBytes(editSheet(site.toProxy), parameters.charset), response]);
  }
  if (decompressors && isPage(answer, type)) {
    const page = pageEdit(request, answer, type, site);
    response.writeHead(answer.status, page.headers).flushHeaders();
    return pipeline([answer.body, ...decompressors, editBytes(page.edit, parameters.charset), response]);
  }
  response.writeHead(answer.status, headers).flushHeaders();
  return pipeline(answer.body, response);
}
