import { holdsSecret } from "../../anchor/private.ts";
import { escapeXml, tag, type XmlAttributes } from "./markup.ts";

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

export function placeholderRule(element: Element): string {
  const { color, opacity } = getComputedStyle(element, "::placeholder");
  return `::placeholder{-webkit-text-fill-color:${color};opacity:${opacity}}`;
}
