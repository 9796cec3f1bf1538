import { selectorsOf } from "../../review/selector-list.ts";
import { specificity } from "./specificity.ts";

/** A rule that applies to an element, or to one of its ancestors. */
export interface MatchedRule {
  selector: string;
  style: CSSStyleDeclaration;
  /** The condition of the innermost `@media` or `@container` around it. */
  condition?: string | undefined;
  /** How many parents up the nearest element that it selects is. */
  distance: number;
  /** A framework made it from a class name or from a script, so no style sheet of the project has it. */
  isGenerated: boolean;
  /** Whether it is for a part such as `::before`. */
  isForPart: boolean;
  isLayered: boolean;
  /** Whether it applies only while the pointer is there, as it is for most picks. */
  isForHover: boolean;
}

/** The attribute that stands for `:hover` in the page's rules while the picker holds the page still. */
export const HOVER_MARK = "data-maple-hover";

type EnclosingRules = Pick<MatchedRule, "condition" | "isGenerated" | "isLayered"> & { selectors?: string[] };

const PART = /::?(before|after|placeholder|marker|first-line|first-letter)$/;
// Tailwind's `.md\:hover\:flex` has the word in its name too.
const HOVER = /(?<!\\):hover/;
const WRITTEN_BY_SCRIPT = "[data-emotion], [data-styled], [data-css-hash], [data-jss]";

function readableRules(sheet: CSSStyleSheet | null): CSSRule[] {
  try {
    return sheet && !sheet.disabled && matchMedia(sheet.media.mediaText).matches ? [...sheet.cssRules] : [];
  } catch {
    // A sheet from another origin keeps its rules to itself.
    return [];
  }
}

function nearestSelected(element: Element, selector: string): Element | null {
  try {
    return element.closest(selector.replace(/::placeholder$/, ":placeholder-shown").replace(PART, "") || "*");
  } catch {
    // Not every selector that a sheet can hold is one that a script can ask for.
    return null;
  }
}

/** The rules that apply to an element and its ancestors: its own first, and among those, the one that wins first. */
export function matchingRules(element: Element): MatchedRule[] {
  const ancestors: Element[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) ancestors.push(at);
  const view = element.ownerDocument.defaultView ?? window;
  const matches: MatchedRule[] = [];

  function visit(rule: CSSRule, around: EnclosingRules) {
    let inside = around;
    if (rule instanceof view.CSSImportRule) {
      const layered = { ...around, isLayered: around.isLayered || rule.layerName !== null };
      for (const imported of readableRules(rule.styleSheet)) visit(imported, layered);
    } else if (rule instanceof view.CSSStyleRule) {
      inside = { ...around, selectors: selectorsOf(rule.selectorText, around.selectors) };
    } else if (rule instanceof view.CSSSupportsRule) {
      if (!CSS.supports(rule.conditionText)) return;
    } else if (rule instanceof view.CSSConditionRule) {
      if (rule instanceof view.CSSMediaRule && !view.matchMedia(rule.conditionText).matches) return;
      inside = { ...around, condition: rule.conditionText };
    } else if (rule instanceof view.CSSLayerBlockRule) {
      inside = { ...around, isLayered: true, isGenerated: around.isGenerated || rule.name === "utilities" };
    }
    // Declarations after a nested rule are a rule of their own, with no selector.
    const { style, cssRules = [] } = rule as Partial<CSSStyleRule>;
    const { selectors = [], ...facts } = inside;
    for (const current of style?.length ? selectors : []) {
      const distance = ancestors.indexOf(nearestSelected(element, current) as Element);
      if (!style || distance < 0) continue;
      const selector = current.replaceAll(`[${HOVER_MARK}]`, ":hover");
      matches.push({
        ...facts,
        selector,
        style,
        distance,
        isForPart: PART.test(selector),
        isForHover: HOVER.test(selector),
      });
    }
    for (const nested of cssRules) visit(nested, inside);
  }

  const root = element.getRootNode() as Document | ShadowRoot;
  for (const sheet of [...(root.styleSheets ?? []), ...(root.adoptedStyleSheets ?? [])]) {
    const isGenerated = Boolean((sheet.ownerNode as Element | null)?.matches(WRITTEN_BY_SCRIPT));
    for (const rule of readableRules(sheet)) visit(rule, { isGenerated, isLayered: false });
  }
  // The list is reversed first, because the later of two equal rules wins.
  return matches
    .reverse()
    .sort(
      (a, b) =>
        a.distance - b.distance ||
        Number(a.isForPart) - Number(b.isForPart) ||
        Number(a.isLayered) - Number(b.isLayered) ||
        specificity(b.selector) - specificity(a.selector),
    );
}
