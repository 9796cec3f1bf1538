import { pageLabel } from "../../check/page-pattern.ts";
import type { SitePage } from "./site.ts";

const MAX_BLOCKED_NAMED = 3;

/** What somebody who trusts a page's result should know about it. */
export function hintsOfPage({ url, hints, blocked, error }: SitePage): string[] {
  const named = blocked.slice(0, MAX_BLOCKED_NAMED).join(", ");
  const more = blocked.length > MAX_BLOCKED_NAMED ? ` and ${blocked.length - MAX_BLOCKED_NAMED} more` : "";
  const aboutBlocked = `A check changes no data, so it blocked ${named}${more}. If the page only reads with that, the developer can name it in MAPLE_REPLAY_READS.`;
  return [...hints, ...(blocked.length > 0 && !error ? [aboutBlocked] : [])].map(
    (hint) => `${pageLabel(url)}: ${hint}`,
  );
}
