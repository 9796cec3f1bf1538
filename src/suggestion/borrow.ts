import { isPrivate } from "../anchor/private.ts";
import type { Suggestion } from "../review/suggestion/schema.ts";
import { MARK, restyle } from "./restyle.ts";
import { retyped } from "./words.ts";

/** An element that shows a suggestion for now. */
export interface Borrowed {
  /** False if it is private, or no longer has the words that were retyped. */
  showsAll: boolean;
  /** Whether the app has since written over any of it. */
  isDisturbed(): boolean;
  giveBack(): void;
}

export function borrow(element: Element, { text, styles }: Suggestion): Borrowed {
  if (isPrivate(element)) return { showsAll: false, isDisturbed: () => false, giveBack() {} };
  const values = text && retyped(element, text.from, text.to);
  const written = [...(values ?? [])].map(([node, value]) => ({ node, value, own: node.nodeValue }));
  for (const { node, value } of written) node.nodeValue = value;
  const unstyle = restyle(element, styles);
  const wasMarked = element.hasAttribute(MARK);
  const holds = ({ node, value }: (typeof written)[number]) =>
    node.nodeValue === value && ((node as Attr).ownerElement ?? node).isConnected;
  return {
    showsAll: !text || !!values,
    isDisturbed: () => !written.every(holds) || (wasMarked && !element.hasAttribute(MARK)),
    giveBack() {
      // What the app has written meanwhile is newer, and stays.
      for (const { node, value, own } of written) if (node.nodeValue === value) node.nodeValue = own;
      unstyle();
    },
  };
}
