import { type ListResize, repage } from "./paging.ts";

const HEADER_PREFIX = /^x-(wp-|pagination-)?/;
const PAGING_FIELD = /^(total|page|per-page|next|prev)/;
/** As in `items 0-24/319`. */
const CONTENT_RANGE = /^(?<unit>.*?)\d+-\d+\/(?<total>\d+)$/;

/** The name that a header's value would have in a body. WordPress writes `X-WP-TotalPages`. */
const fieldOf = (header: string) => header.replace(HEADER_PREFIX, "").replace("totalpages", "total-pages");

/** Makes the totals and paging that travel in headers agree with a list. */
export function repageHeaders(headers: Headers, resized: ListResize): void {
  const names = [...headers.keys()].filter((name) => HEADER_PREFIX.test(name) && PAGING_FIELD.test(fieldOf(name)));
  const range = CONTENT_RANGE.exec(headers.get("content-range") ?? "")?.groups;
  const fields = Object.fromEntries(names.map((name) => [fieldOf(name), headers.get(name)]));
  const paging = repage({ total: range?.total, ...fields }, resized);
  for (const name of names) headers.set(name, String(paging[fieldOf(name)] ?? ""));
  if (range) {
    const span = resized.after ? `0-${resized.after - 1}` : "*";
    headers.set("content-range", `${range.unit}${span}/${paging.total}`);
  }
  if (resized.after <= 1) headers.delete("link");
}
