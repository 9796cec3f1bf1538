/** Properties that start with one of these change nothing in a still picture, or repeat another in other words. */
const IDLE_PREFIXES = [
  "--",
  "anchor",
  "animation",
  "app-",
  "break-",
  "buffered",
  "caret",
  "contain-",
  "container",
  "content",
  "corner",
  "counter",
  "cursor",
  "dynamic",
  "font-language",
  "font-palette",
  "font-synthesis",
  "font-variant-alternates",
  "font-variant-east-asian",
  "font-variant-emoji",
  "font-variant-position",
  "forced",
  "inter",
  "math",
  "offset",
  "orphans",
  "overflow-anchor",
  "overlay",
  "overscroll",
  "page",
  "pointer",
  "position-",
  "print",
  "reading",
  "row-rule",
  "ruby",
  "scroll",
  "shape-",
  "speak",
  "text-emphasis",
  "text-size",
  "timeline",
  "touch",
  "transition",
  "trigger",
  "user-",
  "view-",
  "widows",
  "will-change",
  "zoom",
  "-webkit-border",
  "-webkit-box-",
  "-webkit-line-break",
  "-webkit-locale",
  "-webkit-mask-box",
  "-webkit-rtl",
  "-webkit-tap",
  "-webkit-text-combine",
  "-webkit-text-decoration",
  "-webkit-text-orientation",
  "-webkit-user",
  "-webkit-writing",
];

const SVG_PREFIXES = [
  "clip-rule",
  "color-interpolation",
  "color-rendering",
  "fill",
  "flood",
  "lighting",
  "marker",
  "paint",
  "stop-",
  "stroke",
  "text-anchor",
  "vector",
];
const SVG_GEOMETRY = ["x", "y", "cx", "cy", "r", "rx", "ry", "d"];

/** A logical property, such as `margin-inline-start`, repeats a physical one. */
function isLogical(name: string): boolean {
  const words = name.split("-");
  return words.includes("block") || words.includes("inline") || /(start|end)-radius/.test(name);
}

const isForSvg = (name: string) =>
  SVG_PREFIXES.some((prefix) => name.startsWith(prefix)) || SVG_GEOMETRY.includes(name) || name.includes("baseline");

/** Whether a CSS property has to be copied for an HTML element to look the same. */
export function affectsPicture(name: string): boolean {
  // Clamping text to a number of lines needs this one.
  if (name === "-webkit-box-orient") return true;
  return !IDLE_PREFIXES.some((prefix) => name.startsWith(prefix)) && !isLogical(name) && !isForSvg(name);
}
