import { type DataFields, isFields, mapFields, snakeCase } from "./data.ts";
import { hasId } from "./ids.ts";
import {
  EDGE_CURSOR,
  HAS_MORE,
  HOLDS_PAGING,
  IS_FIRST_OR_LAST,
  NEIGHBOUR,
  OFFSET,
  ON_PAGE,
  PAGE,
  PAGE_COUNT,
  PAGE_SIZE,
  TOTAL,
} from "./paging-keys.ts";

/** How a list has changed. */
export interface ListResize {
  /** The key that it is under. */
  name: string;
  before: number;
  after: number;
}

const MONEY = /(^|_)(currency|subtotal|sub_total|tax|vat|shipping|discount)(_|$)/;

const isCount = (value: unknown) =>
  (typeof value === "number" || typeof value === "string") && /^\d+$/.test(String(value));

/** The counts in an envelope and in its paging objects, with their keys in snake case. */
function countsIn(fields: DataFields): { key: string; count: number }[] {
  return Object.entries(fields).flatMap(([spelled, value]) => {
    const key = snakeCase(spelled);
    if (isFields(value) && HOLDS_PAGING.includes(key)) return countsIn(value);
    return isCount(value) ? [{ key, count: Number(value) }] : [];
  });
}

/** A basket's `total` is what its lines cost, not how many there are. */
export function totalIsMoney(fields: DataFields, items: unknown[]): boolean {
  const costOf = (item: unknown) => {
    const { total, amount, price, quantity = 1, qty = quantity } = isFields(item) ? item : ({} as DataFields);
    return Number(total ?? amount ?? Number(price) * Number(qty));
  };
  const sum = items.reduce((all: number, item) => all + costOf(item), 0);
  return (
    (sum === fields.total && sum !== items.length) || Object.keys(fields).some((key) => MONEY.test(snakeCase(key)))
  );
}

/** Corrects the fields that name a list, such as `orderCount` beside `orders`. */
export function recount(fields: DataFields, { name, before, after }: ListResize): DataFields {
  const stem = snakeCase(name).replace(/s$/, "");
  const counts = [`${stem}_count`, `${stem}s_count`, `total_${stem}s`, `num_${stem}s`, `number_of_${stem}s`];
  return mapFields(fields, (value, key) => (value === before && counts.includes(snakeCase(key)) ? after : value));
}

/**
 * Makes the totals and paging around a list agree with it. A list that shrank is all that there is. One that grew
 * keeps its number of pages, each now larger, so that the next page is one that the server really has.
 */
export function repage(envelope: DataFields, { before, after }: ListResize, money = false): DataFields {
  if (hasId(envelope) || (after === before && after > 1)) return envelope;
  const counts = countsIn(envelope);
  const read = (keys: string[]) => counts.filter(({ key }) => keys.includes(key)).map(({ count }) => count);
  const [size = before] = read(PAGE_SIZE);
  const total = Math.max(before, ...(money ? [] : read(TOTAL)));
  const grew = after > before;
  const newSize = grew ? Math.max(size, after) : size;
  const pages = Math.ceil(total / (size || 1));
  const newTotal = grew && pages > 1 ? pages * newSize : after;

  function counted(key: string, value: number): number {
    if (ON_PAGE.includes(key) && value === before) return after;
    // Beside a larger total, `count` is this page's.
    if (TOTAL.includes(key) && value >= before && !(money && key === "total")) return value < total ? after : newTotal;
    if (PAGE_SIZE.includes(key)) return newSize;
    if (OFFSET.includes(key)) return grew ? Math.floor(value / (size || 1)) * newSize : 0;
    return !grew && (PAGE.includes(key) || PAGE_COUNT.includes(key)) ? Math.min(value, 1) : value;
  }

  function corrected(value: unknown, spelled: string): unknown {
    const key = snakeCase(spelled);
    if (isFields(value) && HOLDS_PAGING.includes(key)) return mapFields(value, corrected);
    if (!grew && typeof value === "boolean") {
      if (IS_FIRST_OR_LAST.includes(key)) return true;
      if (key === "empty") return after === 0;
      return HAS_MORE.includes(key) ? false : value;
    }
    if (!grew && NEIGHBOUR.includes(key)) return null;
    if (after === 0 && EDGE_CURSOR.includes(key)) return null;
    if (!isCount(value)) return value;
    const count = counted(key, Number(value));
    return typeof value === "string" ? String(count) : count;
  }

  return mapFields(envelope, corrected);
}
