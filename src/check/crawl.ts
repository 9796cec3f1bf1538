import { addressReadsAsAction } from "../review/action-address.ts";
import { webPage } from "../review/hosts.ts";
import { replayLink } from "../review/recipe.ts";
import { pagePattern } from "./page-pattern.ts";

const PAGE_ENDING = /(\/[^./]*|\.(html?|php|aspx?|jsp)|\.\d+)$/i;
const HASH_ROUTE = /^#!?\//;

const nameOf = (url: string) => new URL(url).origin + pagePattern(url);

/** `/articles/*` for `/articles/a-slug`. A page at the root is a section of its own. */
const sectionOf = (url: string) => pagePattern(url).replace(/^(.+)\/[^/]+$/, "$1/*");

/**
 * The addresses to check: first those given, then up to `more` that they link to, nearest first. One record stands for
 * all with a number or a hash as their id, and a section gets a second page only when every section has had one.
 */
export function crawlFrom(given: string[], more: number) {
  const first = [...new Set(given)];
  const linked: string[] = [];
  const known = new Set(first.map(nameOf));
  return {
    count: () => first.length + Math.min(more, known.size - new Set(first.map(nameOf)).size),
    *addresses(): Generator<string> {
      yield* first;
      const sections = new Set(first.map(sectionOf));
      for (let taken = 0; taken < more && linked.length > 0; taken++) {
        const at = linked.findIndex((url) => !sections.has(sectionOf(url)));
        const [url = ""] = linked.splice(Math.max(at, 0), 1);
        sections.add(sectionOf(url));
        yield url;
      }
    },
    follow(from: string, links: string[]): void {
      for (const url of links.flatMap((link) => webPage(link) ?? [])) {
        if (!HASH_ROUTE.test(url.hash)) url.hash = "";
        const isPage =
          url.origin === new URL(from).origin && PAGE_ENDING.test(url.pathname) && !addressReadsAsAction(url);
        if (!isPage || known.has(nameOf(url.href))) continue;
        known.add(nameOf(url.href));
        linked.push(replayLink(url.href));
      }
    },
  };
}
