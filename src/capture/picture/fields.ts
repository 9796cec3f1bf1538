export const FIELD_TAGS = ["input", "textarea", "select", "progress", "meter"];

/** The red channel of the greys that fields and buttons have when nobody has styled them: light, dark and disabled. */
const DEFAULT_GREYS = [255, 239, 233, 107, 59, 19];
/** The opacity of a disabled control's background. */
const DISABLED_ALPHA = "0.3";

function isDefaultBackground(colour: string): boolean {
  const { red, alpha } = /^rgba?\((?<red>\d+), \d+, \d+(, (?<alpha>[\d.]+))?\)/.exec(colour)?.groups ?? {};
  return DEFAULT_GREYS.includes(Number(red)) && (alpha === undefined || alpha === DISABLED_ALPHA);
}

/** A control loses its native look once it is given a background or border, even the ones that it has by default. */
export function hasNativeLook({ localName }: Element, style: CSSStyleDeclaration): boolean {
  const unstyled = /inset|outset/.test(style.borderTopStyle) && isDefaultBackground(style.backgroundColor);
  return style.appearance !== "none" && (unstyled || localName === "progress" || localName === "meter");
}
