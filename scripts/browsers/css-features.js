const CSS_TEMPLATE = /\/\* css \*\/ `[^`]*`/g;

const namesIn = (css, pattern) => [...css.matchAll(pattern)].map(([, name]) => name);

/** A file's template strings that are marked as CSS. */
const cssIn = (text) => (text.match(CSS_TEMPLATE) ?? []).join("\n");

/** Selectors such as `a:has(b) c`. In a shadow root, WebKit does not style `c` again when `b` comes or goes. */
export const selectorsPastHas = (text) => namesIn(cssIn(text), /^\s*(.*:has\([^)]*\)\S*[^\s,]? [^{\n].*?) ?[{,]$/gm);

/** The features in a file's CSS. A name that is no feature does no harm. */
export function cssFeatures(text) {
  const css = cssIn(text);
  const declarations = [...css.matchAll(/^\s*([a-z-]+): ([^;{]*);/gm)].filter(
    ([, property, value]) => !css.includes(`-webkit-${property}: ${value};`),
  );
  return [
    ...declarations.flatMap(([, property, value]) => [
      `css.properties.${property}`,
      `css.properties.${property}.${value}`,
    ]),
    ...namesIn(css, /:([a-z-]+)/g).map((name) => `css.selectors.${name}`),
    ...namesIn(css, /@([a-z-]+)/g).map((name) => `css.at-rules.${name}`),
    ...namesIn(css, /([a-z-]+)\(/g).flatMap((name) => [`css.types.${name}`, `css.types.color.${name}`]),
    ...(css.includes("&") ? ["css.selectors.nesting"] : []),
  ];
}
