import { isSecretName } from "../review/secrets/names.ts";
import { fieldMemory } from "./field-memory.ts";
import { isMasked, labelsOf, namesOf } from "./field-names.ts";

const FIELD_TAGS = ["input", "select", "textarea"];
/** Nobody enters a value into these, so the checkbox "Show password" is no secret. */
const WITHOUT_ENTRY = ["checkbox", "radio", "submit", "button", "reset", "range"];
const CODE_BOX = "input[maxlength='1'],input[size='1']";
const MIN_CODE_BOXES = 4;
/** Longer text beside a field is a paragraph, and not its caption. */
const MAX_CAPTION_CHARS = 60;

export function isField(element: Element): boolean {
  const { localName, type, value } = element as HTMLInputElement;
  const isCustomField = localName.includes("-") && typeof value === "string";
  if (FIELD_TAGS.includes(localName) || isCustomField) return !WITHOUT_ENTRY.includes(type);
  return element.hasAttribute("contenteditable");
}

/** The row of boxes for a one-time code that a field is one of, or none. */
export function codeBoxes(field: Element): Element[] {
  const row = field.matches(CODE_BOX) && (field.parentElement?.parentElement ?? field.parentNode);
  const boxes = row ? [...row.querySelectorAll(CODE_BOX)] : [];
  return boxes.length < MIN_CODE_BOXES ? [] : boxes;
}

/** The short text just before a field, or before the wrappers that hold no other field. */
function captionOf(field: Element, firstBefore?: Node | null): string {
  for (let at: Element | null = field; at && at.querySelectorAll("input").length < 2; at = at.parentElement) {
    for (let before = at.parentNode ? at.previousSibling : firstBefore; before; before = before.previousSibling) {
      // A heading is about the whole form, and what holds another field is about that.
      if ((before as Element).matches?.("h1,h2,h3,input,:has(input)")) return "";
      const text = before.nodeType !== before.COMMENT_NODE && before.textContent?.trim();
      if (text) return text.length > MAX_CAPTION_CHARS ? "" : text;
    }
  }
  return "";
}

/** Whether a field is for a secret, by all that the page calls it or has called it. */
export function isSecretField(field: Element): boolean {
  const memory = fieldMemory();
  const {
    names: earlier = [],
    parent = field.parentNode,
    before = field.previousElementSibling,
  } = memory.get(field) ?? {};
  const names = [...namesOf(field), ...earlier, labelsOf(field).length ? "" : captionOf(field, before)];
  // "Show" may put another field in a password's place.
  for (const other of memory.values()) {
    if (other.parent === parent && other.before === before && other.names.has("password")) return true;
  }
  // Ant Design's selects ask for a new password only to keep the browser's suggestions away.
  const meant = field.role === "combobox" ? names.filter((name) => name !== "new-password") : names;
  return isMasked(field) || meant.some(isSecretName) || codeBoxes(field).length > 0;
}
