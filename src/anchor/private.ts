import { isElement, parentOf } from "./tree.ts";

const FIELD_TAGS = ["input", "select", "textarea"];
// A password that is being shown has type "text", and many payment forms set no autocomplete, so names count too.
const NAMING_ATTRIBUTES = ["type", "autocomplete", "name", "id"];
const PASSWORD_NAME = /passw|passcode|one-time-code/i;
const PAYMENT_NAME = /\bcc-|card.?num|card.?no\b|cvc|cvv|security.?code|\biban/i;

function namesSecret(field: Element, name: string): boolean {
  const value = field.getAttribute(name) ?? "";
  // Ant Design's selects ask for a new password only to keep the browser's suggestions away.
  if (value === "new-password" && field.role === "combobox") return false;
  return PASSWORD_NAME.test(value) || PAYMENT_NAME.test(value);
}

/** Whether the element itself is marked private, or is a password or payment field. */
export function startsPrivate(element: Element): boolean {
  return (
    element.hasAttribute("data-maple-private") ||
    (FIELD_TAGS.includes(element.localName) && NAMING_ATTRIBUTES.some((name) => namesSecret(element, name)))
  );
}

/** Whether a node's content must stay in the browser: a password or payment field, or inside `data-maple-private`. */
export function isPrivate(node: Node | null): boolean {
  for (let at = node; at; at = (at as Element).assignedSlot ?? parentOf(at)) {
    if (isElement(at) && startsPrivate(at)) return true;
  }
  return false;
}
