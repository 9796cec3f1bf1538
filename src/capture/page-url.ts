import { head } from "../anchor/text.ts";
import type { Scrub } from "./scrub.ts";
import { scrubStructure } from "./secrets.ts";

const MAX_URL_CHARS = 2_000;
const MAPLE_PARAMETER = /([?&#])maple-(mock|comment|solo|bridge|session)=[^&#]*/g;
const PARAMETER_VALUE = /(?<==)[^&#]+/g;
/** A preview's host often holds a hash, and is no secret. */
const AFTER_ORIGIN = /(?<=^\w+:\/\/[^/]*)\/.*/;
const USER_AND_PASSWORD = /(?<=^\w+:\/\/)[^/]*@/;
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
  // Any private word is taken out of a value. The path loses only secrets, since without it the page cannot be opened.
  const url = withoutMapleParameters(href)
    .replace(AFTER_ORIGIN, scrubStructure)
    .replace(USER_AND_PASSWORD, "")
    .replace(PARAMETER_VALUE, scrub);
  return url.length > MAX_URL_CHARS ? head(url.replace(/[?#].*/, ""), MAX_URL_CHARS) : url;
}
