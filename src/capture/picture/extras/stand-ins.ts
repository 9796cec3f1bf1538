import { pixels } from "../geometry.ts";
import { SVG_NAMESPACE } from "../markup.ts";

// The colours and shapes are those of Firefox's own theme.

const ACCENT = "#0060df";
const BORDER = "#8f8f9d";
const TRACK = "#e9e9ed";
const GOOD = "#058b00";
const UNFRAMED_TYPES = ["file", "image"];

interface ControlState {
  checked: boolean;
  value: string;
  isUnstyled: boolean;
  /** The page's own CSS for its parts. */
  partRules: string;
}

function stroke(path: string, colour: string, width: number): string {
  const svg = `<svg xmlns="${SVG_NAMESPACE}" viewBox="0 0 14 14"><path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

function tick(type: string, checked: boolean, accent: string): string {
  const mark =
    type === "radio"
      ? `radial-gradient(closest-side,${accent} 75%,Field 85%)`
      : `${stroke("M2 7l4 4 6-8", "#fff", 2.5)} center/100% ${accent}`;
  const frame = checked ? `2px solid ${accent}` : `1px solid ${BORDER}`;
  return `appearance:none;border:${frame};border-radius:${type === "radio" ? "50%" : "2px"};background:${checked ? mark : "Field"}`;
}

/** A bar 6 px high, filled up to the control's value. */
function track(element: Element, value: string, colour: string): string {
  const bound = (name: string, usual: number) => Number(element.getAttribute(name) || usual);
  const min = bound("min", 0);
  const share = (Number(value) - min) / (bound("max", element.localName === "input" ? 100 : 1) - min);
  const layer = (fill: string, width: string, height: number) =>
    `linear-gradient(${fill} 0 0) ${element.matches(":dir(rtl)") ? "right" : "left"}/${width} ${height}px no-repeat`;
  const layers = [layer(colour, `${100 * share || 0}%`, 6), layer(TRACK, "100%", 4), layer(BORDER, "100%", 6)];
  return `appearance:none;border:0;background:${layers.join()}`;
}

/** The native frame is 1 px wide, and is drawn in the room of a wider one. */
function frame(style: CSSStyleDeclaration): string {
  const padding = ["top", "right", "bottom", "left"].map(
    (side) => pixels(style.getPropertyValue(`padding-${side}`)) + pixels(style.borderTopWidth) - 1,
  );
  return `border:1px solid ${BORDER};border-radius:3px;padding:${padding.join("px ")}px;`;
}

/** CSS that draws the copy at `selector` much as Firefox draws the control. */
export function standInFor(element: Element, selector: string, state: ControlState): string {
  const { checked, value, isUnstyled, partRules } = state;
  const style = getComputedStyle(element);
  const { type = element.localName, size } = element as HTMLInputElement;
  const accent = style.accentColor === "auto" ? ACCENT : style.accentColor;
  const faded = element.matches(":disabled") ? ";filter:grayscale(1) opacity(.5)" : "";
  if (type === "checkbox" || type === "radio") {
    // A native one reaches a little below the baseline, where any other stands on its margin.
    const lowered = style.display === "inline-block" && style.verticalAlign === "baseline" ? ";margin-bottom:-2px" : "";
    return `${selector}{${tick(type, checked, accent)}${faded}${lowered}}`;
  }
  if (type === "select-one" && size < 2) {
    const arrow = `background-image:${stroke("M3 5l4 4 4-4", style.color, 1.5)};background-size:14px;background-position:right 3px center;background-repeat:no-repeat`;
    return `${selector}{${isUnstyled ? frame(style) : ""}${arrow}}`;
  }
  if (!isUnstyled || UNFRAMED_TYPES.includes(type)) return "";
  // A slider or a bar with a styled part has no native look left.
  if (partRules.includes(`::-moz-${type}-`)) return "";
  if (type === "range") {
    const thumb =
      "box-sizing:border-box;width:20px;height:20px;border:2px solid #fff;border-radius:50%;background:#676774;box-shadow:0 1px 3px #0008";
    return `${selector}{${track(element, value, accent)}${faded}}${selector}::-moz-range-thumb{${thumb}}`;
  }
  if (type === "progress" || type === "meter") {
    // Such a meter's colour depends on its value, and the browser's plain bar has the right one.
    if (element.matches("meter:is([low],[high])")) return "";
    return `${selector}{${track(element, value, type === "meter" ? GOOD : accent)}}${selector}::-moz-${type}-bar{background:none}`;
  }
  return `${selector}{${frame(style)}}`;
}
