import type { Suggestion } from "../../../review/suggestion/schema.ts";
import { spelled } from "../../../suggestion/colour.ts";
import { editPart } from "../edits.ts";
import type { CommentPart } from "../parts.ts";
import { withoutPreview } from "../preview.ts";

/** The element that the inspector works on. */
export interface Inspected {
  draftId: string;
  part: CommentPart;
  element: Element;
}

export const withoutStyles = (suggestion: Suggestion, properties: string[]): Suggestion => ({
  ...suggestion,
  styles: Object.fromEntries(Object.entries(suggestion.styles ?? {}).filter(([name]) => !properties.includes(name))),
});

export const computedValue = (element: Element, property: string) =>
  spelled(getComputedStyle(element).getPropertyValue(property)).replace(/(?<=\.\d\d)\d+px/g, "px");

/** Suggests values by their properties. One that is what the page has anyway is no suggestion. */
export function setStyles(
  { draftId, part, element }: Inspected,
  values: Record<string, string>,
  token?: string,
  gesture?: string,
): void {
  const properties = Object.keys(values);
  function edited(old: Suggestion): Suggestion {
    const known = (property: string) => old.styles?.[property]?.from;
    const readAll = () => properties.map((property) => known(property) ?? computedValue(element, property));
    // Another suggestion may have changed them, as a type size does a line's height.
    const before = properties.every(known) ? readAll() : withoutPreview(readAll);
    const styles = { ...old.styles };
    for (const [at, property] of properties.entries()) {
      const change = { from: before[at] as string, to: values[property] as string, ...(token && { token }) };
      if (change.from === change.to) delete styles[property];
      else styles[property] = change;
    }
    return { ...old, styles };
  }
  editPart(draftId, part, edited, gesture);
}

export function resetStyles({ draftId, part }: Inspected, properties: string[], gesture?: string): void {
  editPart(draftId, part, (old) => withoutStyles(old, properties), gesture);
}
