import type { IncomingMessage } from "node:http";
import type { ToProxy } from "./addresses.ts";
import type { MarkupEdit } from "./page-bytes.ts";
import { rewriteStyle } from "./style-addresses.ts";

const MAX_REMEMBERED = 2_000;

/** The paths of the style sheets that a page has linked with `crossorigin` and with no hash. */
export type UnhashedSheets = Set<string>;

export function rememberUnhashed(sheets: UnhashedSheets, { pathname, search }: URL): void {
  sheets.add(pathname + search);
  const [oldest = ""] = sheets;
  if (sheets.size > MAX_REMEMBERED) sheets.delete(oldest);
}

/**
 * Whether the CSS that a request gets may differ from the site's. What a script fetches is its data. A link that a script
 * adds may name a hash which the proxy never sees, and bundlers give such a link `crossorigin`.
 */
export function mayEditSheet({ headers, url = "" }: IncomingMessage, unhashed: UnhashedSheets): boolean {
  const isForStyle = (headers["sec-fetch-dest"] ?? "style") === "style";
  return isForStyle && (headers["sec-fetch-mode"] !== "cors" || unhashed.has(url));
}

/** A browser uses a sheet only once it has all of it, so nothing is lost by waiting for its end. */
export function editSheet(toProxy: ToProxy): MarkupEdit {
  let css = "";
  return (text, isLast) => {
    css += text;
    return isLast ? rewriteStyle(css, toProxy) : "";
  };
}
