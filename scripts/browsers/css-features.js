const CSS_TEMPLATE = /\/\* css \*\/ `[^`]*`/g;

const namesIn = (css, pattern) => [...css.matchAll(pattern)].map(([, name]) => name);

/** The features in a file's template strings that are marked as CSS. A name that is no feature does no harm. */
export function cssFeatures(text) {
  const css = (text.match(CSS_TEMPLATE) ?? []).join("\n");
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
