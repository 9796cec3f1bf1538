import type { Anchor } from "../review/anchor.ts";
import { locateByRungs } from "./by-rungs.ts";
import { MIN_LIST_ITEMS } from "./fingerprint.ts";
import { ROWS } from "./item.ts";
import { holdersOf, type PageEntry, type PageIndex, sameKindAs } from "./page-index.ts";
import { textOfRuns } from "./record.ts";
import { MEMBER_QUOTE_CHARS } from "./region.ts";
import { select } from "./select.ts";
import { squash, visibleText } from "./text.ts";

const CELL = "td,th,td *,th *,[role$=cell]";
const POSITION = /:nth-of-type\(\d+\)/g;
/** A row's first name, mostly its id, is enough alone. Any other, such as a sum, may turn up in another row. */
const FIRST_NAME_VOTES = 3;
const OTHER_NAME_VOTES = 2;
/** What was found by its rungs is taken from this confidence up, at which no position has decided. */
const MIN_RUNG_CONFIDENCE = 0.85;
const MAX_READ_CANDIDATES = 50;

/** The entries that pass a test, or all of them if none does. */
function prefer(entries: PageEntry[], test: (entry: PageEntry) => boolean): PageEntry[] {
  const passed = entries.filter(test);
  return passed.length ? passed : entries;
}

const withDescendants = (entry: PageEntry): PageEntry[] => [entry, ...entry.children.flatMap(withDescendants)];

/** The entries of the rows that have a name. */
function inRowsWith(page: PageIndex, name: number): PageEntry[] {
  const known = [...holdersOf(page, "item", name), ...holdersOf(page, "names", name)];
  if (known.length) return known;
  // The one or two rows that a filter leaves are too few for the index to see a list in them.
  const rows = holdersOf(page, "text", name).map((entry) => {
    let row = page.entries.get(entry.element.closest(ROWS) ?? entry.element) ?? entry;
    while (row.parent && row.end - row.start < 2) row = row.parent;
    return row;
  });
  return [...new Set(rows)].flatMap(withDescendants);
}

/** The entries of the row that has most of these names. */
function rowNamed(page: PageIndex, names: number[]): PageEntry[] {
  const votes = new Map<PageEntry, number>();
  for (const [at, name] of names.entries()) {
    for (const entry of inRowsWith(page, name)) {
      votes.set(entry, (votes.get(entry) ?? 0) + (at ? OTHER_NAME_VOTES : FIRST_NAME_VOTES));
    }
  }
  const most = [...votes.values()].reduce((a, b) => Math.max(a, b), FIRST_NAME_VOTES);
  return [...votes.keys()].filter((entry) => votes.get(entry) === most);
}

function isInList(page: PageIndex, entry: PageEntry): boolean {
  return entry.element.closest("tr,li,[role=row]") !== null || sameKindAs(page, entry).length >= MIN_LIST_ITEMS;
}

/** The entries whose text is the quote. The index also has hidden text, which a quote leaves out. */
function withQuote(page: PageIndex, entries: PageEntry[], quote: string): PageEntry[] {
  const exact = squash(quote);
  const wasCut = quote.length >= MEMBER_QUOTE_CHARS - 1;
  const textOf = ({ start, end }: PageEntry) => textOfRuns(page, start, end);
  const same = entries.filter((entry) => (wasCut ? textOf(entry).startsWith(exact) : textOf(entry) === exact));
  if (same.length) return same;
  const words = quote.split(" ");
  return entries
    .filter((entry) => words.every((word) => textOf(entry).includes(word)))
    .slice(0, MAX_READ_CANDIDATES)
    .filter(({ element }) => squash(visibleText(element, MEMBER_QUOTE_CHARS)) === exact);
}

/**
 * Finds one of a region's members. In a list it is known by its key, by the `rowNames` of its row or by its text, and
 * never by its position alone, which another row takes over.
 */
export function findMember(page: PageIndex, member: Anchor, rowNames: number[] = []): PageEntry | undefined {
  const { key, quote, selector = "" } = member;
  const keyed = page.byKey.get(key ?? "") ?? [];
  if (keyed.length === 1) return keyed[0];

  const entriesAt = (path: string) => select(path, page.document).flatMap((each) => page.entries.get(each) ?? []);
  const [inPlace] = entriesAt(selector);
  const alike = entriesAt(selector.replace(POSITION, ""));
  const byRungs = () => {
    const match = quote && locateByRungs(member, page);
    return match && match.confidence >= MIN_RUNG_CONFIDENCE ? page.entries.get(match.element) : undefined;
  };

  if (rowNames.length) {
    const row = new Set(rowNamed(page, rowNames));
    let left = alike.filter((entry) => row.has(entry));
    // The markup has changed, so the selector says nothing.
    if (!left.length) return withQuote(page, [...row], quote?.exact ?? "")[0];
    if (quote) {
      const quoted = withQuote(page, left, quote.exact);
      // The row may be a whole section, with a list of its own.
      const isInnerList = left.length >= MIN_LIST_ITEMS && !left[0]?.element.matches(CELL);
      if (quoted.length || isInnerList) left = quoted;
    }
    const column = selector.split(" > ").at(-1) ?? "";
    const inColumn = (entry: PageEntry) =>
      select(column, entry.element.parentNode ?? page.document).includes(entry.element);
    return prefer(prefer(left, inColumn), (entry) => entry === inPlace)[0];
  }

  const quoted = quote ? withQuote(page, alike, quote.exact) : alike.filter(({ start, end }) => start === end);
  if (quoted.length === 1) return quoted[0];
  // Nothing tells twins apart, and they are as good as one another.
  if (inPlace && quoted.includes(inPlace)) return inPlace;
  // Outside a list, other words in the same place are a rewording.
  return (alike.length ? undefined : byRungs()) ?? (inPlace && !isInList(page, inPlace) ? inPlace : undefined);
}
