import type { PageSheets } from "./sheets.ts";

/** A string, or one of the usual styles that every browser knows. */
const BUILT_IN =
  /^("|(disc|circle|square|none|decimal(-leading-zero)?|(lower|upper)-(alpha|latin|roman)|disclosure-\w+)$)/;

/** The `@counter-style` rules that spell counters in these styles, or nothing if a sheet that may hold one is closed. */
export async function counterStyles(names: string[], element: Element, sheets: PageSheets) {
  const wanted = names.filter((name) => !BUILT_IN.test(name));
  if (wanted.length === 0) return "";
  // A shadow root may use the styles of its document too.
  const roots = new Set([element.ownerDocument, element.getRootNode() as Document | ShadowRoot]);
  const read = await Promise.all([...roots].map(sheets.all));
  const rules = read.flatMap((each) => each.counterStyles);
  const hasAll = wanted.every((name) => rules.some((rule) => rule.name === name));
  // All are given, since one style may extend another.
  return hasAll || read.every(({ isWhole }) => isWhole) ? rules.map(({ cssText }) => cssText).join("") : undefined;
}
