import { FACETS, type Facets } from "./facets.ts";
import { holdersOf, type PageEntry, type PageIndex } from "./page-index.ts";

/** A token on more elements than this says little about any of them, and would make a look-up cost the whole page. */
const MAX_HOLDERS = 120;
const SAME_TAG_FACTOR = 2;

/** The elements that share the most rare tokens with `facets`, best first. */
export function lookAlikes(page: PageIndex, facets: Facets, limit: number): PageEntry[] {
  const votes = new Map<PageEntry, number>();
  for (const facet of FACETS) {
    const tokens = facets[facet];
    for (const token of tokens) {
      const holders = holdersOf(page, facet, token);
      if (holders.length > MAX_HOLDERS) continue;
      // A token counts for less when many elements have it, and when it is one of many in its facet.
      const vote = (holders.length * tokens.length) ** -0.5;
      for (const entry of holders) votes.set(entry, (votes.get(entry) ?? 0) + vote);
    }
  }
  return [...votes]
    .map(([entry, vote]) => ({ entry, vote: entry.facets.tag[0] === facets.tag[0] ? vote * SAME_TAG_FACTOR : vote }))
    .sort((a, b) => b.vote - a.vote)
    .slice(0, limit)
    .map(({ entry }) => entry);
}
