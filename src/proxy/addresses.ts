import { isLoopbackHost } from "../review/hosts.ts";

const LEADING_ORIGIN = /^(?:https?:)?\/\/[^/?#]+/i;
/** A dev server answers to each of these, and may write any of them in its links. */
const LOOPBACK_ALIASES = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** The same address on the proxy, if it is one of the site's. */
export function toProxyAddress(address: string, site: URL, origin: string): string {
  const start = LEADING_ORIGIN.exec(address)?.[0];
  if (!start || !URL.canParse(start, site.href)) return address;
  const { hostname, port, protocol } = new URL(start, site);
  const isAlias = LOOPBACK_ALIASES.includes(hostname) && LOOPBACK_ALIASES.includes(site.hostname);
  const isSite = (hostname === site.hostname || isAlias) && port === site.port && protocol === site.protocol;
  return isSite ? origin + address.slice(start.length) : address;
}

const withoutWww = ({ hostname }: URL) => hostname.replace(/^www\./, "");

/** Where the site has moved, if a redirect only adds https or `www.` to the address that was asked for, or drops `www.`. */
export function movedTo(site: URL, path: string, location: string | undefined): URL | undefined {
  if (!location || !URL.canParse(location)) return undefined;
  const next = new URL(location);
  const isSamePage = withoutWww(next) === withoutWww(site) && next.pathname + next.search === path;
  if (!isSamePage || next.origin === site.origin) return undefined;
  const isUpgrade = site.protocol === "http:" && next.protocol === "https:";
  const isRename = next.protocol === site.protocol && next.port === site.port && !isLoopbackHost(site.hostname);
  return isUpgrade || isRename ? next : undefined;
}
