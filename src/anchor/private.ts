import { parentOf } from "./tree.ts";

// A password that is being shown has type "text", and many payment forms set no autocomplete, so names count too.
const SECRET_FIELD = /passw|passcode|one-time-code|\bcc-|card.?(num|no\b)|cv[cv]|security.?code|\biban/i;

function namingOf(field: Element, name: string): string {
  const value = field.getAttribute(name) ?? "";
  // Ant Design's selects ask for a new password only to keep the browser's suggestions away.
  return value === "new-password" && field.role === "combobox" ? "" : value;
}

/** Whether the element itself is marked private, or is a password or payment field. */
export function startsPrivate(element: Element): boolean {
  return (
    element.hasAttribute("data-maple-private") ||
    (/^(input|select|textarea)$/.test(element.localName) &&
      ["type", "autocomplete", "name", "id"].some((name) => SECRET_FIELD.test(namingOf(element, name))))
  );
}

/** Whether a node's content must stay in the browser: a password or payment field, or inside `data-maple-private`. */
export function isPrivate(node: Node | null): boolean {
  for (let at = node; at; at = (at as Element).assignedSlot ?? parentOf(at)) {
    if (at.nodeType === 1 && startsPrivate(at as Element)) return true;
  }
  return false;
}
