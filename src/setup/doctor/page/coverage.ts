import type { PagePart } from "../../../replay/page/sources.ts";
import { oneLine } from "../../../review/describe.ts";
import { broken, type Finding, note, ok } from "../../finding.ts";

/** A healthy page may have a few parts that no source accounts for, such as a widget that a script appends. */
const FEW_WITHOUT_SOURCE = 0.1;
const MOST = 0.5;
/** One element around this much of the page says little about where any of it is written. */
const NEARLY_ALL = 0.8;
/** On a page with fewer parts, a share that one element has is no sign of anything. */
const ENOUGH_PARTS = 10;

const UNTAGGED_CURE =
  "Agents get only guesses for those. Put maple() first among the plugins, and build a preview with MAPLE_PREVIEW=1. Maple does not tag a server's templates, Markdown or Pug.";

const isInHtml = ({ nearest }: PagePart) => /\.html?:/.test(nearest?.source ?? "");
const hasNone = ({ nearest }: PagePart) => !nearest;
const shareOf = (parts: PagePart[], test: (part: PagePart) => boolean) => parts.filter(test).length / parts.length;

/** What other people's scripts float above an app is not the app's, provided that the app's own code is tagged. */
function withoutWidgets(parts: PagePart[]): PagePart[] {
  const isTagged = parts.some((part) => part.nearest && !isInHtml(part));
  return isTagged ? parts.filter(({ nearest, floats }) => nearest || !floats) : parts;
}

function describe(parts: PagePart[]): string {
  const own = parts.filter(({ nearest }) => nearest?.isOwn).length;
  const none = parts.filter(hasNone).length;
  const known = parts.length - none;
  const percent = Math.floor((100 * known) / parts.length);
  return `${known} of ${parts.length} visible texts, pictures and controls (${percent}%) have a source: ${own} their own, ${known - own} only that of something around them, and ${none} none.`;
}

/** The place that nearly all of the page leads to. A library's component may rightly draw that much, as a table does. */
function onlyPlace(parts: PagePart[]): string | undefined {
  const counts = new Map<string, number>();
  const hasOtherPlaces = new Set(parts.map(({ nearest }) => nearest?.source)).size > 1;
  for (const { nearest } of parts) {
    if (!nearest || nearest.isOwn || (nearest.isComponent && hasOtherPlaces)) continue;
    counts.set(nearest.source, (counts.get(nearest.source) ?? 0) + 1);
  }
  return [...counts].find(([, count]) => count >= ENOUGH_PARTS && count / parts.length >= NEARLY_ALL)?.[0];
}

/** How much of a page a comment would lead to the code of. There must be at least one part. */
export function checkCoverage(all: PagePart[]): Finding {
  const parts = withoutWidgets(all);
  const message = describe(parts);
  const without = shareOf(parts, hasNone);
  if (without === 1) return broken("no_sources", message, UNTAGGED_CURE);
  if (without > 0 && parts.every((part) => hasNone(part) || isInHtml(part))) {
    const report = without > FEW_WITHOUT_SOURCE ? broken : note;
    return report(
      "few_sources",
      `${message} Only the HTML file is tagged, and nothing that a script draws.`,
      UNTAGGED_CURE,
    );
  }
  if (without >= MOST) return broken("few_sources", message, UNTAGGED_CURE);

  // One long tagged list must not outweigh an untagged page around it, so each kind of part also counts once.
  const kinds = [...new Map(parts.map((part) => [`${part.kind} ${hasNone(part)}`, part])).values()];
  if (Math.max(without, shareOf(kinds, hasNone)) > FEW_WITHOUT_SOURCE)
    return note("few_sources", message, UNTAGGED_CURE);
  const place = onlyPlace(parts);
  if (!place) return ok("sources", message);
  const fix = "That is right for content from Markdown, a CMS or a library. Otherwise its files are not tagged.";
  return note("one_source", `${message} Nearly all lead to ${oneLine(place, 200)}.`, fix);
}
