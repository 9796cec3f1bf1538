import type { Anchor } from "./anchor.ts";
import type { Comment } from "./comment.ts";
import type { CommentContext } from "./context.ts";
import { shorten } from "./shorten.ts";

/** Where the fix goes, as `path:line:column`. Whatever shows a comment's place takes it from here. */
export const sourceOf = (anchor: Anchor | undefined) => anchor?.place?.source || anchor?.source;

/** The most exact place known for a comment: its source, else component, selector or page. */
export function locationOf({ anchor, context }: Comment): string {
  return sourceOf(anchor) || anchor?.component || anchor?.selector || context?.url || "the whole page";
}

const CONTROLS_BUT_NEWLINE_AND_TAB = /[^\P{Cc}\n\t]/gu;
const DIRECTION_CONTROLS = /[\u202A-\u202E\u2066-\u2069]/g;

/** Text with nothing left that a terminal would obey, or that reorders what follows. */
export function printable(text: string): string {
  return text
    .replace(/\r\n/g, "\n")
    .replace(CONTROLS_BUT_NEWLINE_AND_TAB, "\uFFFD")
    .replace(DIRECTION_CONTROLS, "\uFFFD");
}

export function oneLine(text: string, maxChars: number): string {
  return shorten(printable(text.replace(/\s+/g, " ").trim()), maxChars);
}

/** How a sentence names a comment. */
export function labelOf({ id, number }: Pick<Comment, "id" | "number">): string {
  return number ? `comment ${number} (${oneLine(id, 80)})` : `comment ${oneLine(id, 80)}`;
}

export function describeRungs({ key, source, component, quote, selector, members = [] }: Anchor = {}): string[] {
  return [
    key && `key ${key}`,
    source && `source ${source}`,
    component && `component ${component}`,
    // A region's own quote is the start of whatever holds it, such as a table's first rows.
    quote && !members.length && `quote ${JSON.stringify(quote.exact)}`,
    selector && `selector ${selector}`,
    ...members.map(({ anchor }) => {
      const place = sourceOf(anchor) || anchor.component || anchor.selector;
      const words = anchor.quote && JSON.stringify(anchor.quote.exact);
      return (place || words) && ["covers", place, words].filter(Boolean).join(" ");
    }),
  ].filter((rung): rung is string => Boolean(rung));
}

/** As in `390×844 · 3× density · dark · https://…`, leaving out what was not recorded. */
export function describeConditions(context: CommentContext = {}, calls: { key: string; state: string }[] = []): string {
  const { viewportWidth, viewportHeight, devicePixelRatio, colorScheme, url, app } = context;
  return [
    viewportWidth && viewportHeight && `${viewportWidth}×${viewportHeight}`,
    devicePixelRatio && `${devicePixelRatio}× density`,
    context.shown?.theme ?? colorScheme,
    url,
    app && app !== "." && `app ${app}`,
    calls.length > 0 && `mocked: ${calls.map(({ key, state }) => `${key} ${state}`).join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
