import { REDACTED_WORD } from "../../review/secrets/mask.ts";
import { parseAddress } from "./page.ts";

/** As in `id`, `order_id` and `orderId`. */
const ID_NAME = /(^|[_.-])(id|uuid|guid|pk|slug|sku|number)$|[a-z](Id|ID|Uuid|Slug|Number)$/;
const RECORD_NAME =
  /^(order|invoice|ticket|issue|booking|customer|user|contact|account|product|item|record|project|post|article|doc)(id)?$/i;
/** These say how the visitor came, or how the same record is shown. */
const PASSING_NAME =
  /^(utm|ga|gad|fb|mc|hsa|pk_|mtm)[_-]|^(ad|affiliate|campaign|click|client|correlation|device|page|ref|request|session|sort|tab|theme|trace|tracking|view|visitor)[_-]?(id|number)$/i;

function namesRecord(name: string, value: string): boolean {
  if (PASSING_NAME.test(name)) return false;
  // `order=desc` sorts.
  if (name.toLowerCase() === "order") return /\d/.test(value) && !/^-?\d$|asc|desc/i.test(value);
  return ID_NAME.test(name) || name === "ID" || RECORD_NAME.test(name);
}

/** The parameters of the query, and those in the fragment, as in `#/order?id=7` or `#id=7`. */
function parametersOf(url: string): Map<string, string> {
  const { search = "", hash = "" } = parseAddress(url) ?? {};
  return new Map([...new URLSearchParams(search), ...new URLSearchParams(hash.replace(/^#([^?=]*\?)?/, ""))]);
}

/**
 * The parameter, such as `id=1042`, by which an address names another record than the address `here` does. One that
 * only one of them has may have opened a drawer over the same page, so it does not count.
 */
export function recordParameterOf(url: string, here: string): string | undefined {
  const current = parametersOf(here);
  for (const [name, value] of parametersOf(url)) {
    const other = current.get(name);
    const differs = value && other && other !== value && !value.includes(REDACTED_WORD);
    if (differs && namesRecord(name, value)) return `${name}=${value}`;
  }
}
