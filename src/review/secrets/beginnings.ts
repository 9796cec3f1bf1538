import { maskWhere } from "./mask.ts";

/** A shorter beginning gives little away, and is the start of many other values. */
const MIN_BEGINNING_CHARS = 4;
/** A parameter's value, a text that is only one value, a quoted word, or digits in groups. */
const VALUE = /(?<=^|=)[^\s&#=]+(?=$|[\s&#])|(?<=["'])[^\s"']+(?=\\*["'])|\d[\d -]+\d/g;
const ENCODED = /%([\da-f]{2})/gi;

/** Only the letters and digits, since an app may quote, encode or group what was typed. */
const bare = (text: string) =>
  text.replace(ENCODED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))).replace(/[\W_]/g, "");

/** Masks values that are the beginning of a secret, as an app's addresses and logs hold while it is being typed. */
export function maskBeginnings(text: string, secrets: string[]): string {
  const wholes = secrets.map(bare);
  return maskWhere(text, VALUE, (value) => {
    const beginning = bare(value);
    return beginning.length >= MIN_BEGINNING_CHARS && wholes.some((whole) => whole.startsWith(beginning));
  });
}
