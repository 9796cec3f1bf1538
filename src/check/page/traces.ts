import { fileOf, mapleAttribute } from "../../anchor/rungs.ts";
import { selectorOf } from "../../anchor/selector.ts";
import { visibleText } from "../../anchor/text.ts";
import { placeOfElement } from "../../anchor/uses/choose.ts";
import type { RuleName, Traces } from "../../review/finding.ts";
import { wideHash } from "../../review/quick-hash.ts";
import { pagePattern } from "../page-pattern.ts";
import type { Drawn } from "./drawn.ts";
import type { PageFault } from "./fault.ts";
import { kindOf } from "./kind.ts";

/** A fault as it leaves the page. */
export interface Sighting {
  rule: RuleName;
  message: string;
  /** Two sightings of one run that share any of these have one cause. */
  causes: string[];
  traces: Traces;
  /** For a value, which many elements may have: a hash of it and this element's kind. */
  use?: string | undefined;
  selector?: string | undefined;
}

const LAYOUT: RuleName[] = ["sideways-scroll", "text-spills", "text-cut-off", "overlap"];
/** The mock's `long` state keeps how a text begins. */
const WORD_CHARS = 20;
const TELLING_ATTRIBUTES = ["name", "placeholder", "type", "alt", "href"];

/** What tells an element from others of its kind, also where it has no text. */
function wordsOf({ element }: Drawn): string {
  const icon = element.querySelector("svg, i, img");
  const marks = [icon?.getAttribute("class"), icon?.querySelector("[d]")?.getAttribute("d")];
  const attributes = TELLING_ATTRIBUTES.map((name) => element.getAttribute(name));
  return visibleText(element, WORD_CHARS) || [...attributes, ...marks].join();
}

/** The tag that made an element if the page says so, and otherwise its place in the structure. */
function originOf(drawn: Drawn, page: string): string {
  const source = placeOfElement(drawn.element)?.source;
  if (!source) return `${kindOf(drawn)} ${drawn.element.closest("header, nav, footer, aside") ? "" : page}`;
  return `${source} ${mapleAttribute(drawn.element, "src") ? drawn.element.localName : kindOf(drawn)}`;
}

export function sightingOf({ rule, message, at, also = [], value, ownValue }: PageFault): Sighting {
  // One element that is too wide may spill at one width and make the page scroll at another.
  const family = LAYOUT.includes(rule) ? "layout" : rule;
  const hash = (...parts: unknown[]) => wideHash(JSON.stringify([family, ...parts]));
  const page = pagePattern(location.href);
  if (!at) return { rule, message, causes: [hash(page)], traces: { exact: [hash(page)], alike: [], spot: [] } };

  const [kind, words, selector] = [kindOf(at), wordsOf(at), selectorOf(at.element)];
  const place = placeOfElement(at.element);
  const causes = value
    ? [hash(value), ...(ownValue ? [hash(originOf(at, page), ownValue)] : [])]
    : [...new Set([at, ...also])].map((each) => hash(originOf(each, page)));
  const inCode = place ? [hash(place.source), hash(fileOf(place.source), place.component, words)] : [];
  const traces = {
    exact: [value ? hash(value) : hash(kind, words)],
    alike: value ? [] : [hash(kind, page)],
    spot: [hash(selector, page), hash(at.element.localName, words, page), ...inCode],
  };
  return { rule, message, causes, traces, selector, use: value && hash(value, kind) };
}
