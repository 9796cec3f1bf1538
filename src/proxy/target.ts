import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { oneLine } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";
import { isLoopbackHost, webPage } from "../review/hosts.ts";

/** What to review, and the path on the proxy that shows it. */
export type ReviewTarget = { path: string } & ({ site: URL } | { folder: string });

const STARTS_WITH_PORT = /^:?\d+(\/|$)/;
const DOTTED_NAME = /\w[\w-]*(?:\.[\w-]+)+/.source;
const IPV6_ADDRESS = /\[[\da-f:]+\]/.source;
const NAME_BEFORE_PORT = /[\w-]+(?=:\d)/.source;
const HOST = ["localhost", DOTTED_NAME, IPV6_ADDRESS, NAME_BEFORE_PORT].join("|");
const STARTS_WITH_HOST = new RegExp(`^(?<host>${HOST})(?<port>:\\d+)?(?:[/?#]|$)`, "i");

/** An address as a person would type it, such as `3000` or `shop.example.com`, in full. */
function withScheme(text: string): string {
  if (STARTS_WITH_PORT.test(text)) return `http://localhost:${text.replace(/^:/, "")}`;
  const { host, port } = STARTS_WITH_HOST.exec(text)?.groups ?? {};
  // `site.html` is a file that is not there, not a host.
  if (!host || /\.html?$/i.test(host)) return text;
  return `${port || isLoopbackHost(host) ? "http" : "https"}://${text}`;
}

/** Reads what a person would type: an address with or without its scheme, a port, a folder or an HTML file. */
export function parseTarget(text: string, cwd: string): ReviewTarget {
  const place = resolve(cwd, text);
  if (text && existsSync(place)) {
    if (statSync(place).isDirectory()) return { folder: realpathSync.native(place), path: "/" };
    return { folder: realpathSync.native(dirname(place)), path: `/${encodeURIComponent(basename(place))}` };
  }
  const address = withScheme(text.trim());
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) {
    const site = new URL(address);
    // Dev servers print this as their address, though it only means "every interface".
    if (site.hostname === "0.0.0.0") site.hostname = "127.0.0.1";
    return { site, path: site.pathname + site.search + site.hash };
  }
  throw new MapleError("bad_target", {
    kind: "invalid",
    problem: `${JSON.stringify(text)} is not an http(s) address, a port, or a folder that exists.`,
    fix: "Give one such as http://localhost:3000, 3000 or ./public.",
  });
}

/** An address or a port as a person would type it. */
export function pageAddress(text: string): URL {
  const url = webPage(withScheme(text.trim()));
  // Dev servers print this as their address, though it only means "every interface".
  if (url?.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  if (url) return url;
  throw new MapleError("bad_url", {
    kind: "invalid",
    problem: text.includes("@")
      ? "The page's address holds a password."
      : `${JSON.stringify(oneLine(text, 200))} is not an http(s) address or a port.`,
    fix: "Give one such as http://localhost:5173. Pass a password as MAPLE_PREVIEW_HEADER='authorization: Basic …'.",
  });
}
