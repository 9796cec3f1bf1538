import { type DataFields, isFields, mapFields, snakeCase } from "./data.ts";
import { type ListResize, recount, repage, totalIsMoney } from "./paging.ts";

/** The keys that an answer's main list tends to be under. The empty one is for an answer that is itself a list. */
const USUAL_NAME = [
  "",
  "data",
  "items",
  "result",
  "results",
  "records",
  "rows",
  "list",
  "entries",
  "edges",
  "nodes",
  "content",
  "value",
  "values",
  "hits",
  "docs",
];
/** Lists that describe the answer or the user, which a page needs whole to draw anything. */
const NOT_DATA = [
  "errors",
  "warnings",
  "links",
  "included",
  "columns",
  "headers",
  "roles",
  "permissions",
  "scopes",
  "sort",
  "meta",
  "extensions",
];

// A list of plain values is more often a setting, such as a user's languages, than what the page lists.
const isList = (value: unknown, key: string): value is unknown[] =>
  Array.isArray(value) && (USUAL_NAME.includes(snakeCase(key)) || value.every(isFields));

export interface ChangedLists {
  value: unknown;
  /** The answer's main list, if it has any. */
  list?: ListResize | undefined;
}

function changeEnvelope(envelope: DataFields, change: (items: unknown[]) => unknown[]): ChangedLists {
  const lists: ListResize[] = [];
  let value = mapFields(envelope, (inner, key) => {
    const changed = NOT_DATA.includes(snakeCase(key)) ? { value: inner } : changeLists(inner, change, key);
    if (changed.list) lists.push({ ...changed.list, name: key });
    return changed.value;
  });
  const list =
    lists.find(({ name }) => USUAL_NAME.includes(snakeCase(name))) ?? lists.toSorted((a, b) => b.before - a.before)[0];
  if (!list) return { value };
  const items = envelope[list.name];
  // Paging sits beside the list, or beside the `data` that holds it.
  if (Array.isArray(items) || USUAL_NAME.includes(snakeCase(list.name))) {
    value = repage(value, list, Array.isArray(items) && totalIsMoney(envelope, items));
  }
  return { value: lists.reduce(recount, value), list };
}

/** Changes each list that is not inside another, and corrects the counts around it. */
export function changeLists(value: unknown, change: (items: unknown[]) => unknown[], name = ""): ChangedLists {
  if (isFields(value)) return changeEnvelope(value, change);
  if (!isList(value, name)) return { value };
  const items = change(value);
  return { value: items, list: { name, before: value.length, after: items.length } };
}
