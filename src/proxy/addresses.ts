import { isLoopbackHost } from "../review/hosts.ts";

const LEADING_ORIGIN = /^(?:https?:)?\/\/[^/?#\\\s]+/i;
/** A dev server answers to each of these, and may write any of them in its links. */
const LOOPBACK_ALIASES = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

/** Turns an address on the site into the same on the proxy, and leaves any other as it is. */
export type ToProxy = (address: string) => string;

/** The same address on the proxy, if it is one of the site's. */
export function toProxyAddress(address: string, site: URL, origin: string): string {
  const start = LEADING_ORIGIN.exec(address)?.[0];
  if (!start || !URL.canParse(start, site.href)) return address;
  const { hostname, port, protocol } = new URL(start, site);
  const isAlias = LOOPBACK_ALIASES.includes(hostname) && LOOPBACK_ALIASES.includes(site.hostname);
  const isSite = (hostname === site.hostname || isAlias) && port === site.port && protocol === site.protocol;
  return isSite ? origin + address.slice(start.length) : address;
}

/** An address in a `srcset`, which may hold commas, and what describes it. One that ends in a comma has no description. */
const CANDIDATE = /(?<address>[^\s,]\S*)(?<description>(?<=,)|[^,]*)/g;

export const rewriteSet = (set: string, toProxy: ToProxy) =>
  set.replace(CANDIDATE, (_candidate, address, description) => toProxy(address) + description);

/** For a `Refresh` header, such as `0; url=https://example.com/`. */
export const rewriteRefresh = (refresh: string, toProxy: ToProxy) =>
  refresh.replace(/(?<=^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?)(?:https?:)?\/\/[^"']*/i, toProxy);

const LINK_PART = /<(?<address>[^>]*)>|(?<=imagesrcset\s*=\s*)"(?<set>[^"]*)"|"(?:[^"\\]|\\.)*"/gi;

/** For a `Link` header. A quoted parameter, such as a title, may hold what looks like an address. */
export function rewriteLinks(links: string, toProxy: ToProxy): string {
  return links.replace(LINK_PART, (part, address, set) => {
    if (address) return `<${toProxy(address)}>`;
    return set ? `"${rewriteSet(set, toProxy)}"` : part;
  });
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
