import { selectorsOf } from "../../../review/selector-list.ts";
import type { CaptureFiles } from "./files.ts";

/** A rule of the page that is in force. */
export interface PageRule {
  style: CSSStyleDeclaration;
  /** Absent for a `@font-face`. */
  selectors: string[] | undefined;
  /** What its addresses are relative to. */
  base: string;
  isLayered: boolean;
}

export interface PageRules {
  rules: PageRule[];
  counterStyles: CSSCounterStyleRule[];
  /** Whether every sheet could be read. */
  isWhole: boolean;
}

type Around = Omit<PageRule, "style">;
type Root = Document | ShadowRoot;

const COMMENT = /\/\*.*?\*\//gs;
/** An address may hold a semicolon, as those of Google Fonts do. */
const IMPORT = /@import\s*(?:url\(\s*)?(?:"([^"]*)"|'([^']*)'|([^\s)]+))[^;]*;?/g;
const MAX_IMPORT_DEPTH = 4;

function ownRules(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    // A sheet from another origin keeps its rules to itself, unless it was linked with `crossorigin`.
    return undefined;
  }
}

async function collect(root: Root, files: CaptureFiles | undefined): Promise<PageRules> {
  const page = root.ownerDocument ?? root;
  const applies = (media: MediaList) => (page.defaultView ?? window).matchMedia(media.mediaText).matches;
  const found: PageRules = { rules: [], counterStyles: [], isWhole: true };

  async function inFile(url: string, isLayered: boolean, depth: number) {
    const file = depth <= MAX_IMPORT_DEPTH && (await files?.fixed(url));
    if (!file) {
      found.isWhole = false;
      return;
    }
    const text = (await file.text()).replace(COMMENT, "");
    // A constructed sheet takes no imports, and warns of each.
    for (const [, ...spellings] of text.matchAll(IMPORT)) {
      const imported = spellings.join("");
      if (URL.canParse(imported, url)) await inFile(new URL(imported, url).href, isLayered, depth + 1);
    }
    const { cssRules } = await new CSSStyleSheet().replace(text.replace(IMPORT, ""));
    for (const rule of cssRules) visit(rule, { selectors: undefined, base: url, isLayered });
  }

  async function inSheet(sheet: CSSStyleSheet | null, isLayered: boolean) {
    if (!sheet || sheet.disabled || !applies(sheet.media)) return;
    const base = sheet.href ?? page.baseURI;
    const rules = ownRules(sheet);
    if (!rules) return inFile(base, isLayered, 0);
    for (const rule of rules) {
      const { styleSheet, layerName } = rule as CSSImportRule;
      if (styleSheet) await inSheet(styleSheet, isLayered || typeof layerName === "string");
      else visit(rule, { selectors: undefined, base, isLayered });
    }
  }

  // `instanceof` would be false for the rules of a frame.
  function visit(rule: CSSRule, around: Around) {
    const kind = rule.constructor.name;
    if (kind === "CSSCounterStyleRule") found.counterStyles.push(rule as CSSCounterStyleRule);
    if (kind === "CSSKeyframesRule" || kind === "CSSPageRule") return;
    if (kind === "CSSMediaRule" && !applies((rule as CSSMediaRule).media)) return;
    if (kind === "CSSSupportsRule" && !CSS.supports((rule as CSSSupportsRule).conditionText)) return;
    const { style, selectorText, cssRules = [] } = rule as Partial<CSSStyleRule>;
    // Of a large sheet, only the few rules for parts of elements are of use.
    if (selectorText && !cssRules.length && !selectorText.includes("::")) return;
    const selectors = selectorText ? selectorsOf(selectorText, around.selectors) : around.selectors;
    const inside = { ...around, selectors, isLayered: around.isLayered || kind === "CSSLayerBlockRule" };
    if (style && (selectors || kind === "CSSFontFaceRule")) found.rules.push({ ...inside, style });
    for (const nested of cssRules) visit(nested, inside);
  }

  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) await inSheet(sheet, false);
  return found;
}

/** Reads each root's rules once. Sheets of other hosts are fetched only for a caller that cannot do without them. */
export function createSheets(files: CaptureFiles) {
  function reader(through: CaptureFiles | undefined) {
    const known = new Map<Root, Promise<PageRules>>();
    return (root: Root) => {
      const rules = known.get(root) ?? collect(root, through);
      known.set(root, rules);
      return rules;
    };
  }
  return { readable: reader(undefined), all: reader(files) };
}

export type PageSheets = ReturnType<typeof createSheets>;
