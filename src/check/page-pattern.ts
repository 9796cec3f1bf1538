import { oneLine } from "../review/describe.ts";
import { scrubUrl } from "../review/secrets/scrub.ts";
import { pageOf } from "../review/sign-in.ts";

const RECORD_ID = /(?<=\/)(\d+|[\da-f-]{16,})(?=\/|$)/gi;

/** Names a page so that `/orders/7` and `/orders/8` are one, on any deployment. */
export const pagePattern = (url: string) =>
  pageOf(url)
    .replace(/\/index\.html$/, "")
    .replace(RECORD_ID, ":id") || "/";

/** An address that is fit to show: without its query and its secrets, but with its route if that is in the fragment. */
export function pageLabel(url: string): string {
  const route = /#!?\/[^?&]+/.exec(url)?.[0] ?? "";
  return oneLine(scrubUrl(url.replace(/[?#].*/, "") + route), 200);
}
