import { head } from "../anchor/text.ts";
import { type Scrub, scrubUrl } from "./scrub.ts";

const MAX_URL_CHARS = 2_000;
const MAPLE_PARAMETER = /([?&#])maple-(mock|comment|solo|bridge|session)=[^&#]*/g;
const PARAMETER_VALUE = /(?<==)[^&#]+/g;
/** Marks where a parameter was. No address holds this character. */
const GAP = "\0";

// `URLSearchParams` would spell the other parameters anew, and does not read those after a `#`.
function withoutMapleParameters(href: string): string {
  let url = href.replace(MAPLE_PARAMETER, `$1${GAP}`);
  // A gap takes one separator with it: the `&` after it if there is one, and otherwise the one before it.
  url = url.replaceAll(`${GAP}&`, "");
  return url.replace(new RegExp(`[?&#]${GAP}`, "g"), "");
}

/** The page's own address, without secrets or what Maple adds to it. */
export function pageUrl(href: string, scrub: Scrub): string {
  // Private words are taken out of values only. Taking one out of the path would detach the comment from its page.
  const url = scrubUrl(withoutMapleParameters(href)).replace(PARAMETER_VALUE, scrub);
  return url.length > MAX_URL_CHARS ? head(url.replace(/[?#].*/, ""), MAX_URL_CHARS) : url;
}
