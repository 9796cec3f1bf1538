import { mask } from "./mask.ts";
import { isSecretName } from "./names.ts";
import { isCodeLike } from "./shapes.ts";

/**
 * A name and what leads from it to a value: `=`, `:` or `=>`, the comma of `["name", "value"]`, the middle of
 * `{ name: "pwd", value: … }`, or only a space. A quotation mark has backslashes before it in JSON within JSON.
 */
const LABEL = /([\p{L}\w[\]%-]+)(?:[\\"']*(?: ?(=>?|:)|(?<=["'])(,)(?: ?[\\"']*value[\\"']*:)?)\s*|["'>]?\s+|>)?/gu;
const OPENING_QUOTE = /^\\*["'`]/;
/** A scheme belongs to its value, and so do the other cookies of a header. */
const BARE_VALUE = /^(\w+ (?<=Bearer |Basic |Token ))?[^\s"<]*[^\s"<,;}](; [^\s=]+=[^\s;"]*)*/;
const PARAMETER_VALUE = /^[^\s"&#]*/;
/** The start of one of a list of pairs, as headers are logged. */
const PAIR_START = /[[,]\s?\[ ?\\*.$/;
/** A value that may turn out to be no secret is read only this far, or a long text would be read again and again. */
const MAX_CODE_CHARS = 200;
/** Most words are followed by a plain word, which is much quicker to see than whether they name a secret. */
const MAY_BE_CODE = /^\S+[\dA-Z]/;
const NO_VALUE = /^(true|false|null|undefined)$/;
/** In an address these belong to a sign-in when the value is long, and to a country or a help desk when it is short. */
const SIGN_IN_PARAMETER = /^(code|state|ticket|nonce)$/;
const SIGN_IN_VALUE = /^(\d{6}|.{16})/;

/** Where the value at the start of a text begins and ends. If the text was cut short, the value is all the rest. */
function valueIn(text: string, isParameter: boolean): [start: number, end: number] {
  const [quote] = OPENING_QUOTE.exec(text) ?? [];
  if (quote) {
    let end = text.indexOf(quote, quote.length);
    while (text[end - 1] === "\\") end = text.indexOf(quote, end + 1);
    return [quote.length, end < 0 ? text.length : end];
  }
  if (!/^[[{]/.test(text)) return [0, (isParameter ? PARAMETER_VALUE : BARE_VALUE).exec(text)?.[0].length ?? 0];
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[[\]{}]/g)) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (!depth) return [1, index];
  }
  return [1, text.length];
}

/** Masks values that follow a secret's name. Outside a log, "Password: required" is prose, so there it takes a code. */
export function maskLabelled(text: string, isLog: boolean): string {
  let masked = "";
  let wordBefore = "";
  for (const { 0: label, 1: name = "", 2: sign, 3: comma, index } of text.matchAll(LABEL)) {
    const from = index + label.length;
    // A label may have two words, as "Card number:" does.
    const words = sign && text.endsWith(wordBefore, index) ? wordBefore + name : name;
    wordBefore = label === `${name} ` ? label : "";
    const isSignIn = sign === "=" && SIGN_IN_PARAMETER.test(name);
    const nearby = text.slice(from, from + MAX_CODE_CHARS);
    const mayHaveValue = sign || comma || (label !== name && MAY_BE_CODE.test(nearby));
    if (index < masked.length || !mayHaveValue || !(isSignIn || isSecretName(words))) continue;
    const isPair = comma && (label.includes("value") || PAIR_START.test(text.slice(Math.max(index - 9, 0), index)));
    const isCertain = sign === "=" || ((sign || isPair) && (isLog || /["']/.test(label + nearby[0])));
    const [start, end] = valueIn(isCertain ? text.slice(from) : nearby, sign === "=");
    const value = text.slice(from + start, from + end);
    const isSecret = isSignIn
      ? SIGN_IN_VALUE.test(value) || isCodeLike(value)
      : isCertain || (!comma && !start && isCodeLike(value));
    if (isSecret && !NO_VALUE.test(value)) masked += text.slice(masked.length, from + start) + mask(value);
  }
  return masked + text.slice(masked.length);
}
