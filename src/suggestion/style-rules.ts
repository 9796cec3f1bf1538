/** The style rules of a sheet, with those that are nested or imported. */
export function* styleRules(holder: CSSStyleSheet | CSSRule): Generator<CSSStyleRule> {
  try {
    for (const rule of (holder as CSSStyleSheet).cssRules ?? []) {
      if ("selectorText" in rule) yield rule as CSSStyleRule;
      yield* styleRules((rule as CSSImportRule).styleSheet ?? rule);
    }
  } catch {
    // A sheet from another origin cannot be read.
  }
}
