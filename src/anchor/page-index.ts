import type { Facet, Facets } from "./facets.ts";

/** One element in the index. */
export interface PageEntry {
  element: Element;
  tag: string;
  parent?: PageEntry;
  children: PageEntry[];
  /** Its index among its siblings. */
  position: number;
  /** Its text is the page's runs from `start` up to `end`. */
  start: number;
  end: number;
  /** The nearest `data-maple-key`, on it or above it. */
  scope?: string;
  source?: string;
  facets: Facets;
}

/** A stretch of text between two tags. */
export interface TextRun {
  owner: PageEntry;
  token: number;
  words: number[];
  /** Where it begins in the page's text. */
  offset: number;
}

export interface PageIndex {
  document: Document;
  entries: Map<Element, PageEntry>;
  runs: TextRun[];
  /** All text that is not private, without white space. */
  text: string;
  byKey: Map<string, PageEntry[]>;
  bySource: Map<string, PageEntry[]>;
  holders(facet: Facet, token: number): PageEntry[];
  /** The shadow root or document in each element that has one, or that may yet get one. */
  innerRoots: Map<Element, Node | null>;
}

/** The elements that have a token in a facet, in the order of the page. */
export const holdersOf = (page: PageIndex, facet: Facet, token: number) => page.holders(facet, token);

/** The elements of the same kind as an entry, such as the items of its list. The entry is one of them. */
export const sameKindAs = (page: PageIndex, { facets }: PageEntry) => holdersOf(page, "kind", facets.kind[0] ?? 0);
