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
