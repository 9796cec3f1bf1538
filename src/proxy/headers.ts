import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { isLoopbackHost } from "../review/hosts.ts";
import { DECODERS, isNavigation, ownOrigin } from "./page.ts";

const ONE_HOP = ["connection", "keep-alive", "proxy-authorization", "proxy-connection", "te", "trailer", "upgrade"];

function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));
}

/** The same address on the proxy, if it is one of the site's. A dev server goes by every name of loopback. */
export function toProxyAddress(address: string, site: URL, origin: string): string {
  const [start] = /^(?:https?:)?\/\/[^/?#]+/i.exec(address) ?? [];
  if (!start || !URL.canParse(start, site.href)) return address;
  const { hostname, port, protocol } = new URL(start, site);
  const isAlias = [hostname, site.hostname].every((name) => /^(localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0)$/.test(name));
  const isSite = (hostname === site.hostname || isAlias) && port === site.port && protocol === site.protocol;
  return isSite ? origin + address.slice(start.length) : address;
}

/** The request as the site would have got it directly. Another website's `Origin` stays, for the site to refuse. */
export function headersForSite(request: IncomingMessage, site: URL): OutgoingHttpHeaders {
  // A 304 would have the browser show a copy that it got without the overlay.
  const conditions = isNavigation(request) ? ["if-none-match", "if-modified-since"] : [];
  const headers = { ...without(request.headers, [...ONE_HOP, ...conditions]), host: site.host } as IncomingHttpHeaders;
  const own = ownOrigin(request);
  if (headers.origin === own) headers.origin = site.origin;
  if (headers.referer?.startsWith(`${own}/`)) headers.referer = site.origin + headers.referer.slice(own.length);
  const offered = String(headers["accept-encoding"] ?? "").split(",");
  const readable = offered.filter((entry) => DECODERS.has(/\w+/.exec(entry)?.[0] ?? ""));
  headers["accept-encoding"] = readable.join(",").trim() || "identity";
  return headers;
}

/** A cookie that a browser will keep for the proxy's host, over http. */
function cookieForProxy(cookie: string): string {
  const anyHost = cookie.replace(/;\s*domain\s*=[^;]*/gi, "");
  // These names are refused without Secure, which Chrome and Firefox accept from loopback.
  if (/^\s*__(secure|host)-/i.test(cookie)) return anyHost;
  return anyHost.replace(/;\s*(secure|partitioned)\s*(?=;|$)/gi, "").replace(/(;\s*samesite\s*=\s*)none/i, "$1Lax");
}

export function headersForBrowser(given: IncomingHttpHeaders, toProxy: (address: string) => string) {
  const headers = without(given, [...ONE_HOP, "transfer-encoding", "strict-transport-security", "alt-svc"]);
  if (headers.location) headers.location = toProxy(headers.location);
  if (headers.refresh) headers.refresh = String(headers.refresh).replace(/https?:\/\/.*/i, toProxy);
  if (headers["set-cookie"]) headers["set-cookie"] = headers["set-cookie"].map(cookieForProxy);
  return headers;
}

/** Where the site has moved, if a redirect only adds https or `www.` to the address that was asked for, or drops `www.`. */
export function movedTo(site: URL, path: string, location: string | undefined): URL | undefined {
  if (!location || !URL.canParse(location)) return undefined;
  const next = new URL(location);
  const bare = ({ hostname }: URL) => hostname.replace(/^www\./, "");
  const isUpgrade = site.protocol === "http:" && next.protocol === "https:";
  const isRename = next.protocol === site.protocol && next.port === site.port && !isLoopbackHost(site.hostname);
  const isSame = bare(next) === bare(site) && next.origin !== site.origin && next.pathname + next.search === path;
  return isSame && (isUpgrade || isRename) ? next : undefined;
}
