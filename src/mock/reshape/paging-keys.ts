// The names that APIs give to the fields around a list, in snake case.

/** Objects that hold paging fields. */
export const HOLDS_PAGING = [
  "meta",
  "metadata",
  "pagination",
  "paging",
  "pager",
  "page",
  "page_info",
  "info",
  "links",
  "cursor",
  "cursors",
  "response_metadata",
];
export const TOTAL = [
  "total",
  "total_count",
  "total_items",
  "total_results",
  "total_records",
  "total_elements",
  "total_rows",
  "total_entries",
  "total_docs",
  "total_hits",
  "total_size",
  "count",
  "nb_hits",
  "odata_count",
];
export const ON_PAGE = ["returned", "number_of_elements", "item_count", "items_count", "result_count", "length"];
export const PAGE_SIZE = [
  "page_size",
  "per_page",
  "limit",
  "size",
  "take",
  "items_per_page",
  "hits_per_page",
  "results_per_page",
];
export const PAGE_COUNT = ["page_count", "total_pages", "pages", "last_page", "nb_pages", "num_pages"];
export const PAGE = ["page", "current_page", "page_number"];
export const OFFSET = ["offset", "skip", "start"];
export const IS_FIRST_OR_LAST = ["first", "last", "is_last", "is_last_page"];
export const EDGE_CURSOR = ["start_cursor", "end_cursor"];

const combined = (starts: string[], ends: string[]) => starts.flatMap((start) => ends.map((end) => start + end));

export const HAS_MORE = [
  "more",
  ...combined(["has_more", "has_next", "has_prev", "has_previous"], ["", "_page", "_pages"]),
];
/** Fields that lead to the next or the previous page. */
export const NEIGHBOUR = [
  "cursor",
  "after",
  "odata_next_link",
  ...combined(
    ["next", "prev", "previous"],
    ["", "_page", "_cursor", "_url", "_link", "_offset", "_token", "_page_url", "_page_token"],
  ),
];
