import type { Anchor } from "../review/anchor.ts";
import type { Entry, Page } from "./page.ts";
import { fileOf, mark } from "./rungs.ts";
import { select } from "./selector.ts";
import { occurrences, squash, visibleText } from "./text.ts";

const offsetOf = ({ runs, text }: Page, run: number) => runs[run]?.offset ?? text.length;

/** The innermost element around each place where the page has the quote, and how much of its context agrees. */
function quoted(page: Page, { exact, prefix, suffix }: NonNullable<Anchor["quote"]>): Map<Entry, number> {
  const found = new Map<Entry, number>();
  const [text, before, after] = [squash(exact), squash(prefix), squash(suffix)];
  let run = 0;
  for (const at of occurrences(page.text, text)) {
    const end = at + text.length;
    while (offsetOf(page, run + 1) <= at) run++;
    let entry = page.runs[run]?.owner;
    while (entry && offsetOf(page, entry.end) < end) entry = entry.parent;
    if (!entry) continue;
    const context = +(!!before && page.text.endsWith(before, at)) + +(!!after && page.text.startsWith(after, end));
    const whole = offsetOf(page, entry.start) === at && offsetOf(page, entry.end) === end;
    // "Save" inside "Save as draft" is another element, unless the words around it were recorded and agree.
    if (whole || context || text.length > 24) found.set(entry, Math.max(found.get(entry) ?? 0, context));
  }
  return found;
}

/** Finds an anchor that has no fingerprint. Each rung is then checked against the others. */
export function locateByRungs(anchor: Anchor, page: Page) {
  const { key, source, component, quote, selector } = anchor;
  const exact = squash(quote?.exact);
  const selected = new Set(selector ? select(selector, page.document) : []);
  const inText = quote ? quoted(page, quote) : new Map<Entry, number>();
  const says = (entry: Entry) => inText.has(entry) || squash(visibleText(entry.element, 4_000)).includes(exact);
  const narrow = (entries: Entry[], test: (entry: Entry) => unknown) => {
    const passed = entries.length > 1 ? entries.filter(test) : entries;
    return passed.length ? passed : entries;
  };
  const one = (candidates: Entry[], confidence: number) => {
    let left = candidates.filter(({ scope }) => !key || !scope || scope === key);
    for (const parts of [1, 2]) left = narrow(left, (entry) => (inText.get(entry) ?? 0) >= parts);
    left = narrow(left, ({ element }) => squash(visibleText(element)) === exact);
    left = narrow(left, (entry) => source && fileOf(entry.source) === fileOf(source));
    left = narrow(left, ({ element }) => component && mark(element, "name") === component);
    const byPosition = left.length > 1;
    const [entry, other] = narrow(left, ({ element }) => selected.has(element));
    return entry && !other ? { element: entry.element, confidence: byPosition ? 0.7 : confidence } : null;
  };

  const keyed = page.byKey.get(key ?? "") ?? [];
  const sourced = page.bySource.get(source ?? "") ?? [];
  const atSelector = [...selected].flatMap((element) => page.entries.get(element) ?? []);
  // Other writers may give the key of an ancestor, with the source of the element itself.
  const inKey = sourced.filter((entry) => key && entry.scope === key && (!keyed.includes(entry) || keyed.length > 1));
  // With the text changed, the source and the selector must agree, on an element that is not one of a list.
  const reworded = () =>
    atSelector.filter(
      (entry) =>
        !inText.size && (source ? entry.source === source && sourced.length === 1 : /#[\w-]+$/.test(selector ?? "")),
    );
  return (
    one(inKey.filter(says), 1) ??
    one(keyed, 1) ??
    one(sourced.filter(says), exact || (sourced[0] && selected.has(sourced[0].element)) ? 0.95 : 0.7) ??
    (exact ? one(atSelector.filter(says), 0.85) : null) ??
    one([...inText.keys()], 0.85) ??
    one(exact ? reworded() : atSelector.filter((entry) => fileOf(entry.source) === fileOf(source) || !source), 0.6)
  );
}
