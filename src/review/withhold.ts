import type { Anchor } from "./anchor.ts";
import type { Comment } from "./comment.ts";
import { REDACTED, REDACTED_WORD } from "./secrets/mask.ts";
import type { Suggestion } from "./suggestion/schema.ts";

/** Words that a comment must not carry, although they are no secret by their name or shape. */
export interface Withheld {
  /** Taken out of all that quotes the page or its logs, and out of an address's parameters. */
  fromText: readonly string[];
  /** Taken out of the page's path too. Fewer words are, since a comment needs that to find its page. */
  fromPath: readonly string[];
}

export type CommentFindings = Pick<Comment, "anchor" | "context" | "suggestions"> & { body?: string };
type Hide = (text: string) => string;

/** These fields hold what a developer or the browser wrote. Any other field, a new one too, may quote the page. */
const STRUCTURAL = [
  "app",
  "story",
  "source",
  "component",
  "place",
  "definedAt",
  "usedAt",
  "commit",
  "blob",
  "fingerprint",
  "action",
  "method",
  "role",
  "colorScheme",
  "locale",
  "breakpoint",
  "styles",
  "background",
  "rules",
  "variables",
  "mock",
  "finding",
  "screenshot",
  "hatched",
  "shown",
  "tag",
];
const TOKEN = /[\p{L}\p{N}]+/gu;
/** A quote or a label may be cut in the middle of a word, and a parameter may hold a word that was half typed. */
const MAY_BE_CUT = /(?<=^|=|%22)[\p{L}\p{N}]+|[\p{L}\p{N}]+(?=$|&|%22)/gu;
/** A shorter word counts only where it stands alone, because it is a part of too many others. */
const MIN_PART_CHARS = 3;
/** Chinese, Japanese and Korean names are short, and have no spaces around them. */
export const UNSPACED = /[\u3040-\ud7af]/;
const ENCODED_PART = /[^\s/?&=#]*%[\da-f]{2}[^\s/?&=#]*/gi;
const ORIGIN = /^[a-z]+:\/\/[^/?#]*/i;
/** A segment of a path or a hash route, or a parameter's value. */
const ADDRESS_PART = /(?<=([/=#]))[^/?&#=]+(?![^/?&#]*=)/g;
const SELECTOR_WORDS = /(?<=#)[\w-]+|(?<==")[^"]*(?=")/g;
const ATTRIBUTE_VALUE = /(?<=\s(?!class=|type=|role=)[\w-]+=")[^"]*/g;
/** A body is the reviewer's own, but for the names in a sentence that Maple wrote about a distance. */
const DISTANCE_LINE = /^.*(\d px (above|below|to the (left|right) of)|this far apart:).*$/gm;
const QUOTED_NAME = /(?<=“)[^“”]*?(?=…?”)/g;

const isLongEnough = (text: string) => text.length >= MIN_PART_CHARS || UNSPACED.test(text);

export const tokensOf = (text: string): string[] => text.toLowerCase().match(TOKEN) ?? [];

export function decoded(text: string): string {
  return new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text") ?? text;
}

/** Whether a text holds one of the phrases, word for word, whatever stands between the words. */
function phraseFinder(phrases: readonly string[]): (text: string) => boolean {
  const spaced = (text: string) => ` ${tokensOf(text).join(" ")} `;
  const wanted = phrases.map(spaced).filter((phrase) => phrase.trim());
  return (text) => wanted.some((phrase) => spaced(text).includes(UNSPACED.test(phrase) ? phrase.trim() : phrase));
}

function textHider(phrases: readonly string[]): Hide {
  const words = [...new Set(phrases.flatMap(tokensOf))];
  // Neighbouring cells run together in an element's text, so a word also counts inside a longer one.
  const parts = words.filter(isLongEnough);
  const isHidden = (token: string) => words.includes(token) || parts.some((part) => token.includes(part));
  const isCut = (token: string) =>
    token.length >= MIN_PART_CHARS && parts.some((part) => part.startsWith(token) || part.endsWith(token));
  return (text) =>
    text
      .replace(ENCODED_PART, (encoded) => (tokensOf(decoded(encoded)).some(isHidden) ? REDACTED : encoded))
      .replace(TOKEN, (token) => (isHidden(token.toLowerCase()) ? REDACTED : token))
      .replace(MAY_BE_CUT, (token) => (isCut(token.toLowerCase()) ? REDACTED : token));
}

function addressHider(phrases: readonly string[], inText: Hide, story?: string): Hide {
  const holdsPhrase = phraseFinder(phrases);
  const inSegment = phraseFinder(phrases.filter(isLongEnough));
  return (url) => {
    const origin = ORIGIN.exec(url)?.[0] ?? "";
    const rest = url.slice(origin.length).replace(ADDRESS_PART, (part, before) => {
      if (part === story) return part;
      if (before === "=") return holdsPhrase(decoded(part)) || inText(part) !== part ? REDACTED : part;
      return inSegment(decoded(part)) ? REDACTED_WORD : part;
    });
    return origin + rest;
  };
}

/** What a comment has from the page, without some words, wherever in it the words are. */
export function withhold<T extends CommentFindings>(findings: T, { fromText, fromPath }: Withheld): T {
  const inText = textHider(fromText);
  const inAddress = addressHider(fromPath, inText, findings.context?.story);
  const hiders: Record<string, Hide> = {
    url: inAddress,
    startUrl: inAddress,
    selector: (selector) => selector.replace(SELECTOR_WORDS, inText),
    element: (tag) => tag.replace(ATTRIBUTE_VALUE, inText),
  };

  function visit(value: unknown, hide: Hide): unknown {
    if (typeof value === "string") return hide(value);
    if (Array.isArray(value)) return value.map((item) => visit(item, hide));
    if (typeof value !== "object" || !value) return value;
    const record = value as Record<string, unknown>;
    const fields = Object.entries(record).flatMap(([name, field]) => {
      // Any other `value` is a key's name, a tick, or a stored theme or language.
      const isFixedValue = name === "value" && record.action !== "type" && record.action !== "select";
      if (STRUCTURAL.includes(name) || isFixedValue) return [[name, field]];
      // Only the page's own address has to stay usable. That of a failed request is text like any other.
      const own = Object.hasOwn(hiders, name) && !record.method ? hiders[name] : undefined;
      const kept = visit(field, own ?? inText);
      // With a placeholder in it, a quote would find no element, and a step's value would be typed in as it is.
      const mustBeWhole = name === "value" || (name === "quote" && !record.selection);
      return mustBeWhole && JSON.stringify(kept) !== JSON.stringify(field) ? [] : [[name, kept]];
    });
    return Object.fromEntries(fields);
  }

  function inSuggestion({ text, ...rest }: Suggestion): Suggestion {
    const kept = visit(rest, inText) as Suggestion;
    if (!text) return kept;
    const from = inText(text.from);
    // New words are the reviewer's own, unless they are the page's words retyped.
    return { ...kept, text: from === text.from ? text : { from, to: inText(text.to) } };
  }

  const { anchor, context, suggestions, body } = findings;
  return {
    ...findings,
    ...(visit({ anchor, context }, inText) as CommentFindings),
    ...(suggestions && { suggestions: suggestions.map(inSuggestion) }),
    ...(body && { body: body.replace(DISTANCE_LINE, (line) => line.replace(QUOTED_NAME, inText)) }),
  };
}

const BY_ROW_POSITION = /\b(tr|li|article):nth-of-type/;

/** Nobody knows any longer which words were blurred, so a new pin for such a comment brings none of the page's. */
export function withoutQuotes({ quote, selection, fingerprint, members, ...rungs }: Anchor): Anchor {
  // With no words to know its row by, the pin hides, and does not sit on whichever row is in that position.
  if (BY_ROW_POSITION.test(rungs.selector ?? "")) rungs.rowWords = [];
  return { ...rungs, ...(members && { members: members.map(({ anchor }) => ({ anchor: withoutQuotes(anchor) })) }) };
}
