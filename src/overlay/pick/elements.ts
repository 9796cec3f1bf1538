import { childrenOf, parentOf, viewportBox } from "../../anchor/tree.ts";

export const isVisible = (element: Element) =>
  element.checkVisibility?.({ visibilityProperty: true, opacityProperty: true }) !== false;

export const hasBox = (element: Element) => isVisible(element) && viewportBox(element).width > 0;

/** Every element of the page in reading order, through open shadow roots and same-origin frames. */
export function allElements(parent: Element = document.documentElement, found: Element[] = []): Element[] {
  for (const child of childrenOf(parent)) {
    found.push(child);
    allElements(child, found);
  }
  return found;
}

export const framesAmong = (elements: Element[]) =>
  elements.filter(({ localName }) => ["iframe", "embed", "object"].includes(localName)) as HTMLIFrameElement[];

/** Whether an element is something to look at in itself, and not only a box around other things. */
export const showsContent = (element: Element) =>
  element.matches("img, svg, canvas, video, iframe, embed, object, input, select, textarea, button") ||
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());

/** The nearest ancestor that takes up room, no further out than the body. */
export function widen(element: Element): Element | undefined {
  const parent = element === document.body ? null : parentOf(element);
  if (!parent) return undefined;
  return hasBox(parent) ? parent : widen(parent);
}
