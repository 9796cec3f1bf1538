import { type Attributes, escapeXml, tag } from "./markup.ts";

export const FIELD = /^(input|textarea|select|progress|meter)$/;

/** The attributes and content that make a copied field show what the real one holds now. */
export function stateOf(element: Element): { attributes: Attributes; inner?: string } {
  const field = element as HTMLInputElement;
  const kept = ["type", "placeholder", "min", "max", "step", "low", "high", "optimum", "size"];
  const attributes: Attributes = Object.fromEntries(kept.map((name) => [name, element.getAttribute(name)]));
  for (const name of ["checked", "disabled", "multiple"] as const) attributes[name] = field[name] && name;
  if (element.localName === "textarea") return { attributes, inner: escapeXml(field.value) };
  if (element.localName !== "select") return { attributes: { ...attributes, value: field.value } };
  const { options, selectedOptions, multiple, size } = element as HTMLSelectElement;
  const shown = [...(multiple || size > 1 ? options : selectedOptions)].map((option) =>
    tag(
      "option",
      { selected: option.selected && "selected" },
      escapeXml(option.closest("[data-maple-private]") ? "" : option.label),
    ),
  );
  return { attributes, inner: shown.join("") };
}

/** The backgrounds of fields and buttons that nobody has styled: light, dark and disabled. */
const DEFAULT_BACKGROUND = /^rgba?\((255|239|233|107|59|19), \d+, \d+(, 0.3)?\)/;

/** A control loses its native look once it is given a background or border, even the ones that it has by default. */
export function hasNativeLook({ localName }: Element, style: CSSStyleDeclaration): boolean {
  const unstyled = /inset|outset/.test(style.borderTopStyle) && DEFAULT_BACKGROUND.test(style.backgroundColor);
  return style.appearance !== "none" && (unstyled || /^(progress|meter)$/.test(localName));
}

export function placeholderRule(element: Element): string {
  const { color, opacity } = getComputedStyle(element, "::placeholder");
  return `::placeholder{-webkit-text-fill-color:${color};opacity:${opacity}}`;
}
