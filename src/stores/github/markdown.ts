import { printable } from "../../review/describe.ts";
import { webPage } from "../../review/hosts.ts";
import { shorten } from "../../review/shorten.ts";

const MARKUP = /[\\`*_~[\]<>|&$]/;
/** The colon of `://` and the dot of `www.`, without which GitHub makes no link of an address. */
const LINK_STARTS = /:(?=\/\/)|(?<=www)\./;
const TO_ESCAPE = new RegExp(`${MARKUP.source}|${LINK_STARTS.source}`, "gi");

/** Somebody's words for a table cell. They come out as they went in, and never as markup, a link or a mention. */
export function plain(text: string, maxChars: number): string {
  return (
    shorten(printable(text.trim()), maxChars)
      // GitHub would replace half a surrogate pair, and the ledger's hash would no longer match.
      .replace(/\p{Cs}/gu, "\uFFFD")
      // GitHub finds mentions and issue numbers after rendering, so no escape stops them. An invisible joiner does.
      .replace(/@|#(?=\d)/g, "$&\u2060")
      .replace(TO_ESCAPE, (character) => `&#${character.charCodeAt(0)};`)
      .replace(/[\n\u2028\u2029]/g, "<br>")
  );
}

const MAX_LINK_CHARS = 600;

/** `label`, which is already safe, as a link. Without a plain http(s) address it stays text. */
export function link(label: string, address: string | undefined): string {
  const url = webPage(address);
  if (!url) return label;
  const target = url.href.replace(
    /[()`|\\@!]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return target.length > MAX_LINK_CHARS ? label : `[${label}](${target})`;
}
