import { holdsSecret } from "../../../anchor/private.ts";
import type { CopyContent } from "../content.ts";
import type { FieldNote } from "../fields.ts";
import { pixels } from "../geometry.ts";
import { pseudosOf } from "../layout.ts";
import { escapeXml, tag, type XmlAttributes } from "../markup.ts";
import type { SurveyedElement } from "../survey.ts";
import type { Copier } from "./copier.ts";

const KEPT_ATTRIBUTES = ["type", "placeholder", "min", "max", "step", "low", "high", "optimum", "size"];

/** A copy cannot be scrolled and has no scroll bar, so the text goes in a box of the same width that is moved. */
function scrolledText({ clientWidth }: Element, style: CSSStyleDeclaration, note: FieldNote): CopyContent {
  const width = clientWidth - pixels(style.paddingLeft) - pixels(style.paddingRight);
  const moved = `width:${width}px;margin:${-note.scrollTop}px 0 0 ${-note.scrollLeft}px`;
  return { name: "div", css: "overflow:hidden;", inner: tag("div", { style: moved }, escapeXml(note.value)) };
}

function shownOptions({ options, multiple, size }: HTMLSelectElement, { selected, scrollTop }: FieldNote): string {
  const rowsAbove = scrollTop && Math.round(scrollTop / (options[0]?.getBoundingClientRect().height || Infinity));
  const copy = (option: HTMLOptionElement) =>
    tag(
      "option",
      { selected: selected.includes(option) && "selected" },
      escapeXml(option.closest("[data-maple-private]") || holdsSecret(option.label) ? "" : option.label),
    );
  return (multiple || size > 1 ? [...options].slice(rowsAbove) : selected).map(copy).join("");
}

function stateOf(field: HTMLInputElement, style: CSSStyleDeclaration, note: FieldNote): CopyContent {
  const { localName: name } = field;
  const { value, checked, disabled, scrollLeft } = note;
  const attributes: XmlAttributes = {
    ...Object.fromEntries(KEPT_ATTRIBUTES.map((each) => [each, field.getAttribute(each)])),
    checked: checked && "checked",
    disabled: disabled && "disabled",
    multiple: field.multiple && "multiple",
  };
  if (name === "select") return { name, attributes, inner: shownOptions(field as Element as HTMLSelectElement, note) };
  if (name === "textarea") {
    const overflows = scrollLeft || field.scrollHeight > field.clientHeight;
    return value && overflows ? scrolledText(field, style, note) : { name, attributes, inner: escapeXml(value) };
  }
  // A bar with no value is one that is busy.
  if (!field.matches("progress:indeterminate")) attributes.value = value;
  return { name, attributes, css: scrollLeft ? `text-indent:${-Math.abs(scrollLeft)}px;text-overflow:clip;` : "" };
}

/** A field that shows what the real one held. Undefined for a state that no markup can bring about. */
export function copyOfField(seen: SurveyedElement, note: FieldNote, { looks }: Copier): CopyContent | undefined {
  const field = seen.element as HTMLInputElement;
  const style = getComputedStyle(field);
  if (field.files?.length || (field.indeterminate && style.appearance !== "none")) return undefined;
  const classes = [
    looks.font(seen, style),
    field.placeholder ? looks.ofPart(seen, style, "::placeholder") : "",
    // A checkbox that the page draws itself often has its tick there.
    ...pseudosOf(field).map(({ pseudo, style: own }) => looks.of(seen, own, { pseudo })),
  ];
  return { ...stateOf(field, style, note), classes };
}
