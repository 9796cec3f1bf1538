import { holdsSecret } from "../../anchor/private.ts";
import { escapeXml, tag, type XmlAttributes } from "./markup.ts";

export const FIELD_TAGS = ["input", "textarea", "select", "progress", "meter"];

/** The attributes and content that make a copied field show what the real one holds now. */
export function stateOf(element: Element): { attributes: XmlAttributes; inner?: string } {
  const field = element as HTMLInputElement;
  const kept = ["type", "placeholder", "min", "max", "step", "low", "high", "optimum", "size"];
  const attributes: XmlAttributes = Object.fromEntries(kept.map((name) => [name, element.getAttribute(name)]));
  for (const name of ["checked", "disabled", "multiple"] as const) attributes[name] = field[name] && name;
  if (element.localName === "textarea") return { attributes, inner: escapeXml(field.value) };
  if (element.localName !== "select") return { attributes: { ...attributes, value: field.value } };
  const { options, selectedOptions, multiple, size } = element as HTMLSelectElement;
  const shown = [...(multiple || size > 1 ? options : selectedOptions)].map((option) =>
    tag(
      "option",
      { selected: option.selected && "selected" },
      escapeXml(option.closest("[data-maple-private]") || holdsSecret(option.label) ? "" : option.label),
    ),
  );
  return { attributes, inner: shown.join("") };
}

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

export function placeholderRule(element: Element): string {
  const { color, opacity } = getComputedStyle(element, "::placeholder");
  return `::placeholder{-webkit-text-fill-color:${color};opacity:${opacity}}`;
}
