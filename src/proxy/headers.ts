import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { rewriteLinks, rewriteRefresh, type ToProxy } from "./addresses.ts";
import { readableEncodings } from "./compression.ts";
import { isNavigation, ownOrigin } from "./request.ts";

/** Far above Node's default, so that the proxy does not refuse headers that the browser and the site both accept. */
export const MAX_HEADER_BYTES = 256 * 1024;

/** These are about one connection, so a proxy does not pass them on. */
const ONE_HOP = ["connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "trailer", "upgrade"];

function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));
}

/** The request as the site would have got it directly. Another website's `Origin` stays, for the site to refuse. */
export function headersForSite(request: IncomingMessage, site: URL): OutgoingHttpHeaders {
  // A 304 would have the browser show a copy that it got without the overlay.
  const conditions = isNavigation(request) ? ["if-none-match", "if-modified-since"] : [];
  const headers = { ...without(request.headers, [...ONE_HOP, ...conditions]), host: site.host } as IncomingHttpHeaders;
  const own = ownOrigin(request);
  if (headers.origin === own) headers.origin = site.origin;
  if (headers.referer?.startsWith(`${own}/`)) headers.referer = site.origin + headers.referer.slice(own.length);
  headers["accept-encoding"] = readableEncodings(String(headers["accept-encoding"] ?? ""));
  return headers;
}

const DOMAIN_ATTRIBUTE = /;\s*domain\s*=[^;]*/gi;
const HTTPS_ONLY_ATTRIBUTE = /;\s*(secure|partitioned)\s*(?=;|$)/gi;
const SAME_SITE_NONE = /(;\s*samesite\s*=\s*)none/i;
const SECURE_NAME_PREFIX = /^\s*__(secure|host)-/i;

/** A cookie that a browser will keep for the proxy's host, over http. */
function cookieForProxy(cookie: string): string {
  const anyHost = cookie.replace(DOMAIN_ATTRIBUTE, "");
  // These names are refused without Secure, which Chrome and Firefox accept from loopback.
  if (SECURE_NAME_PREFIX.test(cookie)) return anyHost;
  return anyHost.replace(HTTPS_ONLY_ATTRIBUTE, "").replace(SAME_SITE_NONE, "$1Lax");
}

export function headersForBrowser(given: IncomingHttpHeaders, toProxy: ToProxy) {
  const headers = without(given, [...ONE_HOP, "transfer-encoding", "strict-transport-security", "alt-svc"]);
  if (headers.location) headers.location = toProxy(headers.location);
  if (headers.refresh) headers.refresh = rewriteRefresh(String(headers.refresh), toProxy);
  if (headers.link) headers.link = rewriteLinks(String(headers.link), toProxy);
  if (headers["set-cookie"]) headers["set-cookie"] = headers["set-cookie"].map(cookieForProxy);
  return headers;
}
