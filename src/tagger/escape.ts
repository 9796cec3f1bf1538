/** Anything outside printable ASCII, and what a quoted attribute cannot hold. Svelte reads `{` as the start of code. */
const UNSAFE_IN_ATTRIBUTE = /[^ -~]|["&<>{}]/gu;
const UNSAFE_IN_LITERAL = /[^\w ./:@-]/g;

/**
 * For a double-quoted attribute, in ASCII so that it suits a page in any character set. JSX, Vue, Svelte and HTML all
 * decode numeric references.
 */
export function escapeAttribute(value: string): string {
  return value.replace(UNSAFE_IN_ATTRIBUTE, (character) => `&#${character.codePointAt(0)};`);
}

const unicodeEscape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** A JavaScript string literal that is safe inside an attribute, a template or a `<script>`. */
export function stringLiteral(text: string): string {
  return `'${text.replace(UNSAFE_IN_LITERAL, unicodeEscape)}'`;
}
