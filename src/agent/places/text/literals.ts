import { decodeHTMLStrict } from "entities/decode";

/** A run of a source line that may be shown on a page. */
export interface SourceLiteral {
  text: string;
  /** Where it starts in the line, from 0. */
  at: number;
  /** Whether it is text between tags or an attribute's value, which makes an element only if its tag is on the trail. */
  isMarkup: boolean;
}

// Each kind of quote is looked for on its own, since one can stand in another: `:label="t('save')"`.
const QUOTED = [/"((?:\\.|[^"\\])+)"/g, /(?<!\p{L})'((?:\\.|[^'\\])+)'/gu, /`((?:\\.|[^`\\])+)`/g];
const BETWEEN_TAGS = /(?<=^|>)[^<>]+(?=<|$)/g;
/** A line of YAML or the like: perhaps a list's dash, perhaps a key, and then the value. */
const UNQUOTED_VALUE = /^\s*(?:- )?(?:[\w.-]+\s*[:=]\s*)?([^"'\s].*)$/;
const INLINE_TAG = /<\/?\w+[^<>]*>/g;
const ENDS_IN_COMPARISON = /[=!]==?\s*$/;
const ENDS_IN_ATTRIBUTE = /[\w-]=\{?$/;

const PLAIN_DATA = /\.(yaml|yml|properties|ftl|toml|md|mdx)$/;
const MARKUP = /\.(jsx|tsx|js|vue|svelte|astro|html?|xlf|xliff)$/;
const MARKDOWN = /\.mdx?$/;

/** What starts a heading, a quotation or an item of a list. */
const BLOCK_MARKS = /^\s*(?:(?:#+|>|[-*+]|\d+[.)])\s+)*/;
const LINK = /\[([^\]]*)\]\([^)]*\)/g;
const EMPHASIS = /(?<!\/)\*|`|\b_+|_+\b/g;

const COMMENT_STARTS = ["//", "/*", "*", "{/*", "<!--"];
const IMPORT_OR_REEXPORT = /^(import|export .* from|\} from)\b/;
const CASE_OR_LOGGING = /^(case\b|console\.)/;

const UNICODE_ESCAPE = /\\u([\da-f]{4})/gi;
/** `\n`, `\t`, or the `{" "}` of JSX. */
const ESCAPED_SPACE = /\\[nt]|\{["'] ["']\}/g;
const ESCAPED_CHARACTER = /\\(.)/g;

/** Whether a line is of a kind whose strings do not reach a page. */
export function isNeverShown(line: string): boolean {
  const code = line.trimStart();
  const isComment = COMMENT_STARTS.some((start) => code.startsWith(start));
  return isComment || IMPORT_OR_REEXPORT.test(code) || CASE_OR_LOGGING.test(code);
}

/** Text as it reads, whichever way its spaces and quotation marks were typed. */
export function plainText(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
}

function unescaped(text: string): string {
  const withEntities = text
    .replace(UNICODE_ESCAPE, (_escape, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(ESCAPED_SPACE, " ")
    .replace(ESCAPED_CHARACTER, "$1");
  return decodeHTMLStrict(withEntities);
}

/** A line of Markdown as it reads on the page. */
const proseOf = (line: string) => line.replace(BLOCK_MARKS, "").replace(LINK, "$1").replace(EMPHASIS, "");

/** The strings and the markup's text on one line. It needs no parser, so it reads every language alike. */
export function literalsIn(path: string, line: string): SourceLiteral[] {
  const prose = MARKDOWN.test(path) ? proseOf(line) : undefined;
  if (isNeverShown(prose ?? line)) return [];
  const found: SourceLiteral[] = [];
  const add = (text: string, at: number, isMarkup: boolean) => {
    const whole = unescaped(text);
    // A message may hold tags, and the reviewer may have picked the words inside one.
    const parts = new Set([whole.replace(INLINE_TAG, ""), ...whole.split(INLINE_TAG)].map(plainText));
    for (const part of parts) if (part) found.push({ text: part, at, isMarkup });
  };
  for (const match of QUOTED.flatMap((pattern) => [...line.matchAll(pattern)])) {
    const before = line.slice(0, match.index);
    if (!ENDS_IN_COMPARISON.test(before)) add(match[1] ?? "", match.index, ENDS_IN_ATTRIBUTE.test(before));
  }
  if (prose) add(prose, BLOCK_MARKS.exec(line)?.[0].length ?? 0, false);
  if (MARKUP.test(path)) {
    for (const match of line.matchAll(BETWEEN_TAGS)) add(match[0], match.index, true);
  } else if (PLAIN_DATA.test(path)) {
    const value = UNQUOTED_VALUE.exec(line)?.[1];
    if (value) add(value, line.length - value.length, false);
  }
  return found;
}
