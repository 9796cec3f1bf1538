import type { Box } from "../review/anchor.ts";
import { byFacet, type Facet, type Facets } from "./facets.ts";
import { lookAlikes } from "./look-alikes.ts";
import { holdersOf, type PageEntry, type PageIndex, sameKindAs } from "./page-index.ts";
import { type RecordMarks, recordMarksOf, viewOf } from "./record.ts";
import { rowMarksOf } from "./row.ts";
import { type ElementSignature, signatureOf } from "./signature.ts";
import { addDistinct, hash } from "./tokens.ts";
import { viewportBox } from "./tree.ts";

/** A box measured from the corner of the page, in whole pixels. */
export interface PageBox extends Box {
  viewportWidth: number;
}

/** What an element was like, and what else on its page was like it. It holds hashes, never the page's words. */
export interface Fingerprint {
  facets: Facets;
  /** For each facet, how many elements shared its rarest token. */
  shared: Record<Facet, number>;
  /** The signatures of its look-alikes. A candidate that matches one is that look-alike, not this element reworded. */
  rivals: Partial<ElementSignature>[];
  /** The texts of the nearest elements with the same tag. They do the same job as `rivals`, in a fifth of the space. */
  texts: number[];
  /** A sample of the page's own wording. If none of it is left, the page was translated. */
  wording: number[];
  box: PageBox;
  /** The hash of the nearest `data-maple-key`, or 0. */
  scope: number;
  /** How many elements had the same key. */
  keys: number;
  /** How many elements came from the same place in the source. */
  instances: number;
  record: RecordMarks;
  /** For each member of a region, what names the row or card that it is in. */
  rows: number[][];
  /** The words that only its row has, and in a dialog, those by which the dialog names that row. Empty without a row. */
  row: number[][];
}

const MAX_RIVALS = 28;
const MAX_TEXTS = 40;
const MAX_RUNS_SEARCHED = 400;
const MAX_WORDING = 8;
const MAX_ROW_NAMES = 3;
/** A count is stored as one character of base 36. */
const MAX_SHARED = 35;
/** A short text is stored as three characters of base 36. */
const SHORT_TEXT_RANGE = 36 ** 3;
/** This many elements of one kind are taken to be a list. */
export const MIN_LIST_ITEMS = 3;

export function pageBoxOf({ document }: PageIndex, element: Element): PageBox {
  const { x, y, width, height } = viewportBox(element);
  const { scrollX = 0, scrollY = 0, innerWidth = 0 } = document.defaultView ?? {};
  return {
    x: Math.round(x + scrollX),
    y: Math.round(y + scrollY),
    width: Math.round(width),
    height: Math.round(height),
    viewportWidth: Math.round(innerWidth),
  };
}

export const scopeOf = ({ scope }: PageEntry) => (scope ? hash(scope) : 0);

/** An element's text in the form that a fingerprint's `texts` have. */
export const shortTextOf = ({ text }: Pick<Facets, "text">) => (text[0] ?? 0) % SHORT_TEXT_RANGE;

function textsAround(page: PageIndex, { facets, start }: PageEntry): number[] {
  if (!facets.text.length) return [];
  const texts: number[] = [];
  for (let distance = 1; distance < MAX_RUNS_SEARCHED; distance++) {
    for (const run of [page.runs[start - distance], page.runs[start + distance]]) {
      const owner = run?.owner;
      const alike = [owner, owner?.parent, owner?.parent?.parent].find((at) => at?.facets.tag[0] === facets.tag[0]);
      if (alike) addDistinct(texts, [shortTextOf(alike.facets)], MAX_TEXTS);
    }
  }
  return texts;
}

// Text in a list is data, which changes without a translation, so the sample leaves lists out.
function wordingOf(page: PageIndex): number[] {
  const outsideLists = page.runs.filter(({ owner }) => sameKindAs(page, owner).length < MIN_LIST_ITEMS);
  return [...new Set(outsideLists.map(({ token }) => token))].sort((a, b) => a - b).slice(0, MAX_WORDING);
}

function rivalsOf(page: PageIndex, entry: PageEntry): ElementSignature[] {
  const { facets, parent, position } = entry;
  // Whatever stands next to an element takes its place when it is removed.
  const adjacent = [parent, parent?.children[position - 1], parent?.children[position + 1]];
  const signatures = [...adjacent, ...lookAlikes(page, facets, MAX_RIVALS * 2)].flatMap((rival) =>
    rival && rival !== entry ? signatureOf(rival.facets) : [],
  );
  const distinct = new Map(signatures.map((signature) => [JSON.stringify(signature), signature]));
  return [...distinct.values()].slice(0, MAX_RIVALS);
}

/** The texts that only this element's row has. For an image, its address or its label. */
function rowNamesOf(page: PageIndex, element: Element): number[] {
  const { item = [], names = [], text = [] } = page.entries.get(element)?.facets ?? {};
  const own = item.filter((token) => holdersOf(page, "item", token).every(({ facets }) => facets.item === item));
  return (own.length || text.length ? own : names).slice(0, MAX_ROW_NAMES);
}

export function fingerprintOf(page: PageIndex, entry: PageEntry, members: Element[]): Fingerprint {
  const { facets } = entry;
  const holderCounts = (facet: Facet) => facets[facet].map((token) => holdersOf(page, facet, token).length);
  return {
    facets,
    shared: byFacet((facet) => Math.min(MAX_SHARED, ...holderCounts(facet))),
    rivals: rivalsOf(page, entry),
    texts: textsAround(page, entry),
    wording: wordingOf(page),
    box: pageBoxOf(page, entry.element),
    scope: scopeOf(entry),
    keys: page.byKey.get(entry.scope ?? "")?.length ?? 0,
    instances: page.bySource.get(entry.source ?? "")?.length ?? 0,
    record: recordMarksOf(page, viewOf(page, entry)),
    rows: members.map((member) => rowNamesOf(page, member)),
    row: rowMarksOf(page, entry),
  };
}
