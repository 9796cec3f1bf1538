// A suggestion is one person's input, which is applied to another's page. These rules hold where it is stored, and again
// where it is applied, since a ledger can be written by hand.

/** With the comment's own. */
export const MAX_ELEMENTS = 20;
export const MAX_RETYPED_CHARS = 2_000;
export const MAX_VALUE_CHARS = 200;

export const SIDES = ["top", "right", "bottom", "left"];
const withSides = (name: string) => [name, ...SIDES.map((side) => `${name}-${side}`)];

/** None of these can name a file. `background` is applied as `background-color`. */
export const PROPERTIES = [
  "color",
  "background-color",
  "background",
  "font-size",
  "font-weight",
  "line-height",
  ...withSides("padding"),
  ...withSides("margin"),
  "gap",
  "row-gap",
  "column-gap",
  "width",
  "border-radius",
  "text-align",
  "justify-content",
  "align-items",
  "display",
];

const FUNCTIONS = "rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark calc min max clamp var".split(
  " ",
);
/** With no quote, escape, colon, semicolon or brace, a value can neither spell an address nor end its declaration. */
const PLAIN_VALUE = /^[\w #%.,()+*/-]+$/;
const TOKEN_NAME = /^[\p{L}\p{N}_ .*()/-]{1,80}$/u;

function isBalanced(value: string): boolean {
  let depth = 0;
  for (const character of value) {
    if (character === "(") depth++;
    if (character === ")" && --depth < 0) return false;
  }
  return depth === 0;
}

export function isAllowedValue(property: string, value: string): boolean {
  // To show what was hidden could load its images.
  if (property === "display") return value === "none";
  if (value.length > MAX_VALUE_CHARS || !value.trim() || !PLAIN_VALUE.test(value)) return false;
  const called = [...value.toLowerCase().matchAll(/([\w-]+)\(/g)].map(([, name = ""]) => name);
  return called.every((name) => FUNCTIONS.includes(name)) && !value.includes("/*") && isBalanced(value);
}

export const isAllowed = (property: string, value: string) =>
  PROPERTIES.includes(property) && isAllowedValue(property, value);

export const isTokenName = (name: string) => TOKEN_NAME.test(name);
