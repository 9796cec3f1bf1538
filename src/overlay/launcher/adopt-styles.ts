/** Adds CSS as a constructed sheet, because a strict CSP refuses a `<style>` element. */
export function adoptStyles(root: ShadowRoot | Document, css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets.push(sheet);
  return sheet;
}
