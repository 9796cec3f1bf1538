import { selectorsOf } from "../../../review/selector-list.ts";
import { isFirefox, isWebKit } from "../engine.ts";
import { escapeXml, tag } from "../markup.ts";

const STYLE_ELEMENT = /<style[^>]*>([\s\S]*?)<\/style>/g;
const CDATA_MARK = /<!\[CDATA\[|\]\]>/g;
const TAG_START = /<[a-z][\w:-]*/gi;
const CLASS_ATTRIBUTE = /(?<=\sclass=["'])[^"']*/g;
const MEDIA_FEATURE = /\([^()]*\)/g;
/** A sprite sheet has no window, so its media queries see a light screen of no size, with no pointer. */
const TRUE_OF_NO_WINDOW = /max-(width|height)|(width|height) <|min-(width|height): 0[a-z]*\)|light|none|no-preference/;

const answered = (query: string) =>
  query.replace(MEDIA_FEATURE, (feature) => (TRUE_OF_NO_WINDOW.test(feature) ? "(min-width: 0)" : "(max-width: 0)"));

/**
 * A sprite sheet as markup for the copy. The two then share one document, so the sheet's elements and classes get the
 * name `scope`: its rules must not reach the page's elements, nor the copy's rules its own.
 */
export function scopedSprite(file: string, scope: string): string {
  const svg = /<svg[\s\S]*<\/svg>/.exec(file)?.[0];
  if (!svg) return "";
  const sheet = new CSSStyleSheet();
  const styles = [...svg.matchAll(STYLE_ELEMENT)].map(([, css = ""]) => css.replace(CDATA_MARK, ""));
  // Only Chromium applies a sprite sheet's own styles on the page.
  if (!isFirefox() && !isWebKit()) sheet.replaceSync(styles.join("").replaceAll("&gt;", ">"));

  function scopeRules(rules: CSSRuleList) {
    for (const rule of rules) {
      if (rule instanceof CSSMediaRule) rule.media.mediaText = answered(rule.media.mediaText);
      if (rule instanceof CSSStyleRule) {
        const selectors = selectorsOf(rule.selectorText.replace(/\.(?=[a-z_-])/gi, `.${scope}-`), undefined);
        rule.selectorText = selectors.map((selector) => `${selector}[${scope}]`).join();
      } else if (rule instanceof CSSGroupingRule) scopeRules(rule.cssRules);
    }
  }
  scopeRules(sheet.cssRules);

  const markup = svg
    .replace(STYLE_ELEMENT, "")
    .replace(TAG_START, `$& ${scope}=""`)
    .replace(CLASS_ATTRIBUTE, (names) => names.replace(/\S+/g, `${scope}-$&`));
  return markup + tag("style", {}, escapeXml([...sheet.cssRules].map(({ cssText }) => cssText).join("")));
}
