import { holdsGate } from "../../../review/filters.ts";
import type { InboxRow } from "./branch-review.ts";
import { FILTERS, type FilterName } from "./filters.ts";
import type { InboxQuery } from "./query.ts";
import { matcherFor } from "./search.ts";
import { pageNameOf } from "./whereabouts.ts";

/** Each row loads a picture, and a page's requests should stay within a second of its reader's rate limit. */
export const COMMENTS_IN_PAGE = 20;

export interface InboxSelection {
  show: FilterName;
  /** What the search, the author and the page leave, of any status. */
  sought: InboxRow[];
  shown: InboxRow[];
}

export const isNarrowed = ({ search, author, on }: InboxQuery) => Boolean(search || author || on);

export const within = (rows: InboxRow[], name: FilterName) =>
  rows.filter(({ comment, progress }) => FILTERS[name].fits(comment, progress));

/** A comment that is in two reviews has two rows, and is still one comment. */
export const countOf = (rows: InboxRow[]) => new Set(rows.map(({ comment }) => comment)).size;

/** Until somebody chooses a filter, a search looks everywhere, and the list has what is open if anything is. */
export function select(rows: InboxRow[], query: InboxQuery): InboxSelection {
  const { search = "", author, on } = query;
  const matches = matcherFor(search);
  const sought = rows.filter(
    ({ comment }) =>
      (!author || comment.author?.id === author) && (!on || pageNameOf(comment) === on) && matches(comment),
  );
  const show = query.show ?? (!search && sought.some(({ comment }) => holdsGate(comment)) ? "open" : "all");
  return { show, sought, shown: within(sought, show) };
}

/** Where a comment is in a list, or where it was until an answer took it out. */
export function surroundingsOf(rows: InboxRow[], shown: InboxRow[], row: InboxRow) {
  const earlier = new Set(rows.slice(0, rows.indexOf(row)));
  const index = shown.filter((each) => earlier.has(each)).length;
  const isOther = ({ comment }: InboxRow) => comment !== row.comment;
  // Each comment is a stop once, at its first row, or "Next" would go round in a circle.
  const firstRows = new Map(shown.toReversed().map((each) => [each.comment, each]));
  const isStop = (each: InboxRow) => isOther(each) && firstRows.get(each.comment) === each;
  const nearest = Math.min(index, shown.length - 1);
  return {
    previous: shown.slice(0, index).findLast(isStop),
    next: shown.slice(index).find(isStop),
    nearest: shown[nearest],
    page: Math.floor(Math.max(nearest, 0) / COMMENTS_IN_PAGE) + 1,
  };
}
