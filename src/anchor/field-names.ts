const NAMING_ATTRIBUTES = ["type", "autocomplete", "name", "id", "aria-label", "placeholder", "label"];

/** What a field holds. An element that is `contenteditable` holds its text. */
export const heldBy = (field: Element) => `${(field as HTMLInputElement).value ?? field.textContent}`;

/** Whether a field shows dots in place of its value. */
export const isMasked = (field: Element) =>
  (field as HTMLInputElement).type === "password" ||
  /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));

export const labelsOf = ({ labels, ariaLabelledByElements }: Element & Partial<Pick<HTMLInputElement, "labels">>) => [
  ...(labels ?? []),
  ...(ariaLabelledByElements ?? []),
];

/** What a field's attributes and labels call it. */
export const namesOf = (field: Element) => [
  ...NAMING_ATTRIBUTES.map((name) => field.getAttribute(name) ?? ""),
  ...labelsOf(field).map((label) => label.textContent),
];
