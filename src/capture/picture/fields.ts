export const FIELD_TAGS = ["input", "textarea", "select", "progress", "meter"];

/** What a field holds at the capture, which may have changed by the time that it is written out. */
export function noteField(element: Element) {
  const {
    value,
    checked,
    disabled,
    scrollLeft,
    scrollTop,
    selectedOptions = [],
  } = element as HTMLInputElement & Partial<Pick<HTMLSelectElement, "selectedOptions">>;
  return { value, checked, disabled, scrollLeft, scrollTop, selected: [...selectedOptions] };
}

export type FieldNote = ReturnType<typeof noteField>;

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
