import { isElement, parentOf } from "./tree.ts";

export const hasPrivateMark = (element: Element) => element.hasAttribute("data-maple-private");

/** Whether a node passes a test, or anything that it is drawn inside does. */
export function isWithin(node: Node | null, test: (node: Element) => unknown): boolean {
  for (let at = node; at; at = (at as Element).assignedSlot ?? parentOf(at)) {
    if (isElement(at) && test(at)) return true;
  }
  return false;
}

/** Whether a node is inside `data-maple-private`. Unlike `isPrivate`, this is small enough for the launcher. */
export const isMarkedPrivate = (node: Node | null) => isWithin(node, hasPrivateMark);
