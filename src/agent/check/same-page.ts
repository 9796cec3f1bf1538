import { replayLink } from "../../review/recipe.ts";
import { pageOf } from "../../review/sign-in.ts";

/** Names a page on any deployment. The query counts, since it may choose a tab or a record. */
export function pageName(url: string): string {
  const { search = "" } = URL.parse(replayLink(url)) ?? {};
  return pageOf(url).replace(/\/index\.html$/, "") + search;
}

export const isSamePage = (a: string, b: string) => pageName(a) === pageName(b);
