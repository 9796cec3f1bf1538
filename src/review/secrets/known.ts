import { mask } from "./mask.ts";

/** A shorter secret counts only as a whole word, or the password "test" would be found in "latest". */
const MIN_UNBOUNDED_CHARS = 8;
/** `encodeURIComponent` throws on these. */
const LONE_SURROGATE = /\p{Cs}/gu;

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
const literal = (text: string) => text.replace(/[^\w\s]/g, "\\$&");

/** A pattern for a secret as it is, in JSON, in a form's data and in an address. A number may be grouped in any way. */
function patternOf(secret: string): string {
  if (/^\d[\d -]+$/.test(secret)) return secret.match(/\d/g)?.join("[\\s+-]{0,9}") ?? secret;
  const encoded = encodeURIComponent(secret.replace(LONE_SURROGATE, "\uFFFD"));
  const inForm = `${new URLSearchParams({ "": secret })}`.slice(1);
  return [inJson(inJson(secret)), inJson(secret), encoded, inForm, secret]
    .map(literal)
    .join("|")
    .replace(/\s+/g, "\\s+");
}

/** Masks the given secrets, the longest first, since one may hold another. */
export function maskKnown(text: string, secrets: string[]): string {
  let masked = text;
  for (const secret of secrets.map((each) => each.trim()).sort((a, b) => b.length - a.length)) {
    if (!secret) continue;
    const pattern = patternOf(secret);
    const bounded = secret.length < MIN_UNBOUNDED_CHARS ? `(?<![a-z\\d])(${pattern})(?![a-z\\d])` : pattern;
    masked = masked.replace(new RegExp(bounded, "g"), mask);
  }
  return masked;
}
