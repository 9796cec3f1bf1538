import { addressReadsAsAction } from "../review/action-address.ts";
import { webPage } from "../review/hosts.ts";
import { replayLink } from "../review/recipe.ts";
import { pagePattern } from "./page-pattern.ts";

const PAGE_ENDING = /(\/[^./]*|\.(html?|php|aspx?|jsp)|\.\d+)$/i;
const HASH_ROUTE = /^#!?\//;

/**
 * The addresses to check, which grow as pages are checked: first those given, then up to `more` that they link to,
 * nearest first. One record stands for all of its kind.
 */
export function crawlFrom(given: string[], more: number) {
  const addresses = [...new Set(given)];
  const limit = addresses.length + more;
  const nameOf = (url: string) => new URL(url).origin + pagePattern(url);
  const known = new Set(addresses.map(nameOf));
  return {
    addresses,
    follow(from: string, links: string[]): void {
      for (const url of links.flatMap((link) => webPage(link) ?? [])) {
        if (!HASH_ROUTE.test(url.hash)) url.hash = "";
        const isPage =
          url.origin === new URL(from).origin && PAGE_ENDING.test(url.pathname) && !addressReadsAsAction(url);
        if (!isPage || addresses.length >= limit || known.has(nameOf(url.href))) continue;
        known.add(nameOf(url.href));
        addresses.push(replayLink(url.href));
      }
    },
  };
}
