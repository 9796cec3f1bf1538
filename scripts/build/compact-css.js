const CSS_TEMPLATE = /\/\* css \*\/ `[^`]*`/g;
const CSS_COMMENT = /\/\*.*?\*\//gs;

/** A space before a colon stays, because `a :hover` and `a:hover` are different selectors. */
function compact(css) {
  return css
    .replace(CSS_COMMENT, "")
    .replace(/\s+/g, " ")
    .replace(/ ?([{};,>]) ?/g, "$1")
    .replace(/` (?=[.:@])/, "`")
    .replaceAll(": ", ":")
    .replaceAll(";}", "}")
    .replaceAll(" !important", "!important");
}

/** Takes the white space out of template strings marked as CSS, which a JavaScript minifier must leave alone. */
export const compactCss = {
  name: "compact-css",
  transform: {
    filter: { code: "/* css */" },
    handler: (code) => code.replace(CSS_TEMPLATE, compact),
  },
};
