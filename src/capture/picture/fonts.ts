import type { PageAssets } from "./assets.ts";

/** Font services let any origin read their style sheets, although pages rarely link to them that way. */
const FONT_SERVICE = /^https:\/\/(fonts\.googleapis\.com|fonts\.bunny\.net|use\.typekit\.net)\//;
const OBSOLETE_FORMAT = /\.eot|embedded-opentype|"svg"/;

const unquoted = (family: string) => family.replace(/["']/g, "");

async function rulesOf(sheet: CSSStyleSheet | null, assets: PageAssets): Promise<CSSRuleList | []> {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    const file = FONT_SERVICE.test(sheet?.href ?? "") && (await assets.read(sheet?.href ?? "", true));
    return file ? (await new CSSStyleSheet().replace(await file.text())).cssRules : [];
  }
}

/** The browser took the first file in a format that it knows, and the later ones may not even exist. */
function sourcesUpToFirstFile(list: string): string {
  // A comma parts two sources only after a closing bracket.
  const sources = list.split(/(?<=\)), /).filter((source) => !OBSOLETE_FORMAT.test(source));
  const firstFile = sources.findIndex((source) => source.startsWith("url"));
  return (firstFile < 0 ? sources : sources.slice(0, firstFile + 1)).join(",");
}

function isLoaded({ style }: CSSFontFaceRule, faces: FontFace[]): boolean {
  const says = (name: string, value: string) => [value, ""].includes(style.getPropertyValue(name));
  return faces.some(
    (face) =>
      unquoted(face.family) === unquoted(style.fontFamily) &&
      says("font-weight", face.weight) &&
      says("font-style", face.style) &&
      says("unicode-range", face.unicodeRange),
  );
}

/** The `@font-face` rules of the fonts that a document has loaded, with their files written in. */
export async function fontsOf(page: Document, assets: PageAssets): Promise<string> {
  const faces = [...page.fonts].filter(({ status }) => status === "loaded");

  async function collect(rules: CSSRuleList | [], base: string): Promise<string> {
    const found = [...rules].map((rule) => {
      if ("styleSheet" in rule) return inSheet(rule.styleSheet as CSSStyleSheet | null);
      if ("cssRules" in rule) return collect(rule.cssRules as CSSRuleList, base);
      if (!rule.cssText.startsWith("@font-face") || !isLoaded(rule as CSSFontFaceRule, faces)) return "";
      const css = rule.cssText.replace(/src: (.*?\));/, (_, list: string) => `src: ${sourcesUpToFirstFile(list)};`);
      // A font from another host loads only if that host shares it.
      return assets.inline(css, base, true);
    });
    return (await Promise.all(found)).join("");
  }

  async function inSheet(sheet: CSSStyleSheet | null) {
    return collect(await rulesOf(sheet, assets), sheet?.href ?? page.baseURI);
  }

  const sheets = faces.length ? [...page.styleSheets, ...page.adoptedStyleSheets] : [];
  return (await Promise.all(sheets.map(inSheet))).join("");
}
