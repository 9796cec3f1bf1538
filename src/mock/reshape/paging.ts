import { type Fields, isFields, mapFields, wordsOf } from "./data.ts";
import { hasId } from "./ids.ts";

/** How a list has changed. */
export interface Resized {
  /** The key that it is under. */
  name: string;
  before: number;
  after: number;
}

const HOLDS_PAGING = /^(meta|metadata|pagination|paging|pager|page|page_info|info|links|cursors?|response_metadata)$/;
const TOTAL =
  /^(total|total_(count|items|results|records|elements|rows|entries|docs|hits|size)|count|nb_hits|odata_count)$/;
const ON_PAGE = /^(returned|number_of_elements|item_count|items_count|result_count|length)$/;
const PAGE_SIZE = /^(page_size|per_page|limit|size|take|(items|hits|results)_per_page)$/;
const PAGE_COUNT = /^(page_count|total_pages|pages|last_page|nb_pages|num_pages)$/;
const PAGE = /^(page|current_page|page_number)$/;
const OFFSET = /^(offset|skip|start)$/;
const HAS_MORE = /^(has_(more|next|prev|previous)(_pages?)?|more)$/;
const NEIGHBOUR =
  /^((next|prev|previous)(_(page|cursor|url|link|offset|token|page_(url|token)))?|cursor|after|odata_next_link)$/;
const MONEY = /(^|_)(currency|subtotal|sub_total|tax|vat|shipping|discount)(_|$)/;

const flatten = (fields: Fields): [string, unknown][] =>
  Object.entries(fields).flatMap(([key, value]): [string, unknown][] =>
    isFields(value) && HOLDS_PAGING.test(wordsOf(key)) ? flatten(value) : [[wordsOf(key), value]],
  );

/** A basket's `total` is what its lines cost, not how many there are. */
export function totalIsMoney(fields: Fields, items: unknown[]): boolean {
  const costOf = (item: unknown) => {
    const { total, amount, price, quantity = 1, qty = quantity } = isFields(item) ? item : ({} as Fields);
    return Number(total ?? amount ?? Number(price) * Number(qty));
  };
  const sum = items.reduce((all: number, item) => all + costOf(item), 0);
  return (sum === fields.total && sum !== items.length) || Object.keys(fields).some((key) => MONEY.test(wordsOf(key)));
}

/** Corrects the fields that name a list, such as `orderCount` beside `orders`. */
export function recount(fields: Fields, { name, before, after }: Resized): Fields {
  const stem = wordsOf(name).replace(/s$/, "");
  const counts = new RegExp(`^(${stem}s?_count|(total|num|number_of)_${stem}s)$`);
  return mapFields(fields, (value, key) => (value === before && counts.test(wordsOf(key)) ? after : value));
}

/**
 * Makes the totals and paging around a list agree with it. A list that shrank is all that there is. One that grew
 * keeps its number of pages, each now larger, so that the next page is one that the server really has.
 */
export function repage(envelope: Fields, { before, after }: Resized, money = false): Fields {
  if (hasId(envelope) || (after === before && after > 1)) return envelope;
  const isCount = (value: unknown) => /^(number|string)$/.test(typeof value) && /^\d+$/.test(String(value));
  const found = flatten(envelope).filter(([, value]) => isCount(value));
  const read = (pattern: RegExp) => found.flatMap(([key, value]) => (pattern.test(key) ? Number(value) : []));
  const [size = before] = read(PAGE_SIZE);
  const total = Math.max(before, ...(money ? [] : read(TOTAL)));
  const grew = after > before;
  const newSize = grew ? Math.max(size, after) : size;
  const pages = Math.ceil(total / (size || 1));
  const newTotal = grew && pages > 1 ? pages * newSize : after;

  function counted(key: string, value: number): number {
    if (ON_PAGE.test(key) && value === before) return after;
    // Beside a larger total, `count` is this page's.
    if (TOTAL.test(key) && value >= before && !(money && key === "total")) return value < total ? after : newTotal;
    if (PAGE_SIZE.test(key)) return newSize;
    if (OFFSET.test(key)) return grew ? Math.floor(value / (size || 1)) * newSize : 0;
    return !grew && (PAGE.test(key) || PAGE_COUNT.test(key)) ? Math.min(value, 1) : value;
  }

  function corrected(value: unknown, spelled: string): unknown {
    const key = wordsOf(spelled);
    if (isFields(value) && HOLDS_PAGING.test(key)) return mapFields(value, corrected);
    if (!grew && typeof value === "boolean") {
      if (/^(first|last|is_last|is_last_page)$/.test(key)) return true;
      return key === "empty" ? !after : value && !HAS_MORE.test(key);
    }
    if (!grew && (NEIGHBOUR.test(key) || (!after && /^(start|end)_cursor$/.test(key)))) return null;
    if (!isCount(value)) return value;
    const count = counted(key, Number(value));
    return typeof value === "string" ? String(count) : count;
  }

  return mapFields(envelope, corrected);
}

/** The same for paging that travels in headers. */
export function repageHeaders(headers: Headers, resized: Resized): void {
  const named = [...headers].filter(([name]) => /^x-(wp-|pagination-)?(total|page|per-page|next|prev)/.test(name));
  const keyOf = (name: string) => name.replace(/^x-(wp-|pagination-)?/, "").replace("totalpages", "total-pages");
  const range = /^(.*?)\d+-\d+\/(\d+)$/.exec(headers.get("content-range") ?? "");
  const fields = Object.fromEntries(named.map(([name, value]) => [keyOf(name), value]));
  const paging = repage({ total: range?.[2], ...fields }, resized);
  for (const [name] of named) headers.set(name, String(paging[keyOf(name)] ?? ""));
  if (range)
    headers.set("content-range", `${range[1]}${resized.after ? `0-${resized.after - 1}` : "*"}/${paging.total}`);
  if (resized.after <= 1) headers.delete("link");
}
