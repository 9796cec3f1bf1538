import type { Anchor } from "../review/anchor.ts";
import type { PageEntry, PageIndex } from "./page-index.ts";
import { fileOf, mapleAttribute } from "./rungs.ts";
import { select } from "./select.ts";
import { occurrences, squash, visibleText } from "./text.ts";

/** How sure a match is, by what it rests on. */
const CONFIDENCE = { key: 1, source: 0.95, quote: 0.85, sourceAlone: 0.7, position: 0.7, selectorAlone: 0.6 };
/** A longer quote is unlikely to be part of another element's text by chance. */
const MAX_AMBIGUOUS_QUOTE_CHARS = 24;
const MAX_SEARCHED_CHARS = 4_000;
const ENDS_WITH_ID = /#[\w-]+$/;

const offsetOf = ({ runs, text }: PageIndex, run: number) => runs[run]?.offset ?? text.length;

/** The innermost element around each place where the page has the quote, and on how many sides its context agrees. */
function findQuote(page: PageIndex, quote: NonNullable<Anchor["quote"]>): Map<PageEntry, number> {
  const found = new Map<PageEntry, number>();
  const exact = squash(quote.exact);
  const prefix = squash(quote.prefix);
  const suffix = squash(quote.suffix);
  let run = 0;
  for (const start of occurrences(page.text, exact)) {
    const end = start + exact.length;
    while (offsetOf(page, run + 1) <= start) run++;
    let entry = page.runs[run]?.owner;
    while (entry && offsetOf(page, entry.end) < end) entry = entry.parent;
    if (!entry) continue;
    let agreeingSides = 0;
    if (prefix && page.text.endsWith(prefix, start)) agreeingSides++;
    if (suffix && page.text.startsWith(suffix, end)) agreeingSides++;
    const isWholeText = offsetOf(page, entry.start) === start && offsetOf(page, entry.end) === end;
    // "Save" inside "Save as draft" is another element, unless the words around it were recorded and agree.
    if (isWholeText || agreeingSides > 0 || exact.length > MAX_AMBIGUOUS_QUOTE_CHARS) {
      found.set(entry, Math.max(found.get(entry) ?? 0, agreeingSides));
    }
  }
  return found;
}

/** The entries that pass a test, or all of them if none does. */
function prefer(entries: PageEntry[], test: (entry: PageEntry) => boolean): PageEntry[] {
  const passed = entries.length > 1 ? entries.filter(test) : entries;
  return passed.length ? passed : entries;
}

/** Finds an anchor that has no fingerprint. It tries the rungs in turn, and checks each against the others. */
export function locateByRungs(anchor: Anchor, page: PageIndex) {
  const { key, source, component, quote, selector } = anchor;
  const exact = squash(quote?.exact);
  const selected = new Set(selector ? select(selector, page.document) : []);
  const quoted = quote ? findQuote(page, quote) : new Map<PageEntry, number>();
  const keyed = page.byKey.get(key ?? "") ?? [];
  const sourced = page.bySource.get(source ?? "") ?? [];
  const atSelector = [...selected].flatMap((element) => page.entries.get(element) ?? []);

  const hasQuote = (entry: PageEntry) =>
    quoted.has(entry) || squash(visibleText(entry.element, MAX_SEARCHED_CHARS)).includes(exact);
  const inSameFile = (entry: PageEntry) => fileOf(entry.source) === fileOf(source);

  /** The one candidate that the other rungs favour, or null if they leave none or several. */
  function choose(candidates: PageEntry[], confidence: number) {
    let left = candidates.filter(({ scope }) => !key || !scope || scope === key);
    for (const sides of [1, 2]) left = prefer(left, (entry) => (quoted.get(entry) ?? 0) >= sides);
    left = prefer(left, ({ element }) => squash(visibleText(element)) === exact);
    if (source) left = prefer(left, inSameFile);
    if (component) left = prefer(left, ({ element }) => mapleAttribute(element, "name") === component);
    const needsPosition = left.length > 1;
    const [entry, rival] = prefer(left, ({ element }) => selected.has(element));
    if (!entry || rival) return null;
    return { element: entry.element, confidence: needsPosition ? CONFIDENCE.position : confidence };
  }

  function bySelectorAlone(): PageEntry[] {
    if (!exact) return source ? atSelector.filter(inSameFile) : atSelector;
    if (quoted.size > 0) return [];
    // The text has changed, so the selector must end in an id, or agree with a source that renders only one element.
    if (!source) return ENDS_WITH_ID.test(selector ?? "") ? atSelector : [];
    return sourced.length === 1 ? atSelector.filter((entry) => entry.source === source) : [];
  }

  // An anchor that another program wrote may give the key of an ancestor, with the source of the element itself.
  const underKey = sourced.filter(
    (entry) => key && entry.scope === key && (!keyed.includes(entry) || keyed.length > 1),
  );
  const isSourceConfirmed = exact || (sourced[0] && selected.has(sourced[0].element));
  return (
    choose(underKey.filter(hasQuote), CONFIDENCE.key) ??
    choose(keyed, CONFIDENCE.key) ??
    choose(sourced.filter(hasQuote), isSourceConfirmed ? CONFIDENCE.source : CONFIDENCE.sourceAlone) ??
    choose(exact ? atSelector.filter(hasQuote) : [], CONFIDENCE.quote) ??
    choose([...quoted.keys()], CONFIDENCE.quote) ??
    choose(bySelectorAlone(), CONFIDENCE.selectorAlone)
  );
}
