import { excerpt, tidy, visibleText } from "../anchor/text.ts";

export const MAX_LABEL_CHARS = 60;
export const PRIVATE_LABEL = "a private field";

type ReadAttribute = (name: string) => string | null | undefined;

/** An element's name, for people. `text` is its own words, and `read` may give the attributes that it once had. */
export function labelOf(
  element: Element,
  text: string,
  read: ReadAttribute = (name) => element.getAttribute(name),
): string {
  const [label] = (element as HTMLInputElement).labels ?? [];
  // A label that wraps its field also holds the field's options.
  const caption = label && tidy(visibleText(label).replace(visibleText(element), ""));
  const bestFirst = [
    ...["data-maple-label", "aria-label"].map(read),
    caption,
    text,
    ...["placeholder", "alt", "title", "name"].map(read),
  ];
  return excerpt(bestFirst.find(Boolean) ?? element.localName, MAX_LABEL_CHARS);
}
