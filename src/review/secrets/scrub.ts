import { maskBeginnings } from "./beginnings.ts";
import { maskKnown } from "./known.ts";
import { maskLabelled } from "./labelled.ts";
import { maskWhere, redact } from "./mask.ts";
import { maskPaths } from "./paths.ts";
import { maskShapes } from "./shapes.ts";

/** A segment of a path, or a parameter's name or value. */
const PART_OF_ADDRESS = /[^\s"&=?#/]+/g;
/** An ASCII character, however many times it was percent-encoded. */
const ENCODED = /%(?:25)*([2-7][\da-f])/gi;

/**
 * The one definition of a secret in text: a secret's shape, a value with a secret's name, a token in a path, or one of
 * `secrets`. The result is as long as the text, with a mask over each.
 */
export function maskSecrets(text: string, secrets: string[] = [], isLog = false): string {
  function maskPlain(plain: string) {
    // Each rule reads the whole text, so that what one has masked cannot hide the rest of a secret from another.
    const masks = [maskKnown(plain, secrets), maskShapes(plain), maskPaths(plain), maskLabelled(plain, isLog)];
    if (isLog) masks.push(maskBeginnings(plain, secrets));
    const changed = masks.filter((masked) => masked !== plain);
    if (!changed.length) return plain;
    return plain.replace(
      /./gs,
      (character, at) => changed.find((masked) => masked[at] !== character)?.[at] ?? character,
    );
  }
  // A value can itself be an address or JSON, as in `?next=`.
  return maskWhere(maskPlain(text), PART_OF_ADDRESS, (part) => {
    const decoded = part.replace(ENCODED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    return decoded !== part && maskPlain(decoded) !== decoded;
  });
}

/** An address, or words that a page shows, without secrets and otherwise spelled as before. */
export const scrubUrl = (url: string, secrets?: string[]) => redact(maskSecrets(url, secrets));

/** Logged or typed text without secrets. `secrets` is what the page's private parts hold. */
export const scrubText = (text: string, secrets?: string[]) => redact(maskSecrets(text, secrets, true));
