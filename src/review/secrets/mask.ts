// Each rule overwrites a secret with a mask of the same length. So a picture can tell which characters to hide, and a
// text can be cut anywhere afterwards.

export const MASK = "\0";
export const REDACTED = "REDACTED";
/** Stands in a path for what the reviewer blurred or typed, which unlike a token may be a plain word. */
export const REDACTED_WORD = "REDACTED-WORD";

export const mask = (secret: string) => MASK.repeat(secret.length);

/** Masks the matches of a global pattern that pass a test. */
export const maskWhere = (text: string, pattern: RegExp, isSecret: (match: string) => unknown) =>
  text.replace(pattern, (match) => (isSecret(match) ? mask(match) : match));

/** Masked text as it is stored. An address loses its user and password altogether, so that it still opens. */
export const redact = (masked: string) => masked.replace(/\/\/\0+@/g, "//").replace(/\0+/g, REDACTED);
