import { redact } from "../review/secrets/mask.ts";
import { maskSecrets, scrubUrl } from "../review/secrets/scrub.ts";
import { fieldMemory } from "./field-memory.ts";
import { heldBy } from "./field-names.ts";
import { hasPrivateMark, isMarkedPrivate, isWithin } from "./marked-private.ts";
import { codeBoxes, isField, isSecretField } from "./secret-field.ts";
import { childrenOf } from "./tree.ts";

/** Anything shorter would blank parts of ordinary words and numbers. */
export const MIN_SECRET_CHARS = 4;
/** A longer value is a document, and would make too large a pattern. */
export const MAX_SECRET_CHARS = 500;

let entered: string[] = [];

/** What private fields held when `learnSecrets` last looked. */
export const enteredSecrets = () => entered;

/** Whether words that a page shows hold a secret. */
export const holdsSecret = (text: string) => maskSecrets(text, entered) !== text;

/**
 * Text without the secrets that could be guessed from a short hash of it: numbers, and what was entered. This is asked
 * of every text on a page, so most are passed over quickly.
 */
export const fitToHash = (text: string) =>
  /\d{4}[ -]?\d|\d-\d{4}/.test(text) || entered.some((secret) => text.includes(secret))
    ? scrubUrl(text, entered)
    : text;

/** Scrubs the consecutive parts of one text, where a secret may lie across two of them. */
export function scrubParts(parts: string[]): string[] {
  let rest = maskSecrets(parts.join(""), entered);
  return parts.map(({ length }) => {
    const part = rest.slice(0, length);
    rest = rest.slice(length);
    return redact(part);
  });
}

/** Whether the element itself is marked private, or is a field for a secret or with one in it. */
export function startsPrivate(element: Element): boolean {
  if (hasPrivateMark(element)) return true;
  // An editor's text is drawn like any other, so there only the secret itself has to go.
  return isField(element) && (isSecretField(element) || ("value" in element && holdsSecret(heldBy(element))));
}

/** Whether a node's content must stay in the browser: a secret's field, or inside `data-maple-private`. */
export const isPrivate = (node: Node | null) => isWithin(node, startsPrivate);

/** Notes what private fields hold or held, so that it is known wherever the page repeats it. This reads the whole page. */
export function learnSecrets(): void {
  const memory = fieldMemory();
  const fields = new Set(memory.keys());
  function visit(element: Element) {
    if (isField(element)) fields.add(element);
    childrenOf(element).forEach(visit);
  }
  visit(document.documentElement);
  const values = [...fields].flatMap((field) => {
    // What a list offers, such as "2030" for a card's expiry, is the page's own text.
    const isSecret = isField(field) && field.localName !== "select" && (isMarkedPrivate(field) || isSecretField(field));
    return isSecret ? [heldBy(field), codeBoxes(field).map(heldBy).join(""), ...(memory.get(field)?.values ?? [])] : [];
  });
  entered = [...new Set(values)].filter(({ length }) => length >= MIN_SECRET_CHARS && length <= MAX_SECRET_CHARS);
}
