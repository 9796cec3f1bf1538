import { head } from "../anchor/text.ts";

const FOR_TEXT = ["display", "color", "font-family", "font-size", "font-weight", "line-height"];
const FOR_SVG = ["color", "fill", "stroke", "stroke-width"];
const WHEN_SET = [
  "position",
  "z-index",
  "margin",
  "padding",
  "background-color",
  "background-image",
  "border",
  "border-radius",
  "box-shadow",
  "opacity",
  "transform",
  "overflow",
  "text-overflow",
  "white-space",
  "overflow-wrap",
  "text-align",
  "text-transform",
  "letter-spacing",
  "min-width",
  "max-width",
  "min-height",
  "max-height",
  "flex-direction",
  "flex-wrap",
  "justify-content",
  "align-items",
  "gap",
  "grid-template-columns",
  "object-fit",
  "visibility",
];
const TRANSPARENT = "rgba(0, 0, 0, 0)";
const UNSET_VALUES = [
  "",
  "none",
  "normal",
  "auto",
  "static",
  "visible",
  "clip",
  "start",
  "row",
  "fill",
  "0px",
  TRANSPARENT,
];
/** These are the initial value of one property, but would be a choice in another. */
const UNSET_FOR_PROPERTY: Record<string, string> = { opacity: "1", "flex-wrap": "nowrap" };
const NO_BORDER = /^0px (solid|.*none)/;
const MAX_VALUE_CHARS = 120;

const isUnset = (value: string) => UNSET_VALUES.includes(value) || NO_BORDER.test(value);

function alwaysGivenFor(element: Element): string[] {
  if (!("ownerSVGElement" in element)) return FOR_TEXT;
  return ["text", "tspan"].includes(element.localName) ? [...FOR_SVG, ...FOR_TEXT] : FOR_SVG;
}

/** A pick can come at the very start of a hover's transition, and a replay sees its end. Colours are inherited. */
function finishTransitions(element: Element) {
  for (let at: Element | null = element; at; at = at.parentElement) {
    for (const animation of at.getAnimations()) if ("transitionProperty" in animation) animation.finish();
  }
}

/** The computed styles that a visual complaint tends to be about, without those that say nothing. */
export function stylesOf(element: Element): Record<string, string> {
  finishTransitions(element);
  const style = getComputedStyle(element);
  const isSet = (name: string) => {
    const value = style.getPropertyValue(name);
    return !isUnset(value) && value !== UNSET_FOR_PROPERTY[name];
  };
  // An image's address may be signed, or be the image itself.
  const read = (name: string) => head(style.getPropertyValue(name).replace(/url\(".*?"\)/g, "url(…)"), MAX_VALUE_CHARS);
  const names = [...alwaysGivenFor(element), ...WHEN_SET.filter(isSet)];
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

/** The colour behind a button's label or a menu's link, which have none of their own. */
export function backgroundBehind(element: Element): string | undefined {
  const colourOf = (each: Element) => getComputedStyle(each).backgroundColor;
  const control = element.parentElement?.closest("button, a, li, th, [role=button], [role=menuitem], [role=tab]");
  return control && isUnset(colourOf(element)) && !isUnset(colourOf(control)) ? colourOf(control) : undefined;
}
