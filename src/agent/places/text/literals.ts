/** A run of a source line that may be shown on a page. */
export interface SourceLiteral {
  text: string;
  /** Where it starts in the line, from 0. */
  at: number;
  /** Text between tags, or an attribute's value. Had it made the element, its tag would be on the element's trail. */
  isMarkup: boolean;
}

// Each kind of quote is looked for on its own, since one can stand in another: `:label="t('save')"`.
const QUOTED = [/"((?:\\.|[^"\\])+)"/g, /(?<!\p{L})'((?:\\.|[^'\\])+)'/gu, /`((?:\\.|[^`\\])+)`/g];
const BETWEEN_TAGS = /(?<=^|>)[^<>]+(?=<|$)/g;
const UNQUOTED_VALUE = /^\s*(?:- )?(?:[\w.-]+\s*[:=]\s*)?([^"'\s].*)$/;
const PLAIN_DATA = /\.(ya?ml|properties|ftl|toml|mdx?)$/;
const MARKUP = /\.([jt]sx|js|vue|svelte|astro|html?|xlf|xliff)$/;
const NEVER_SHOWN = /^\s*(\/\/|\/?\*|\{\/\*|<!--|import\b|export .* from\b|\} from\b|case\b|console\.)/;

const ENTITIES: Record<string, string> = { amp: "&", apos: "'", quot: '"', lt: "<", gt: ">", nbsp: " ", hellip: "…" };

export const isNeverShown = (line: string) => NEVER_SHOWN.test(line);

/** Text as it reads, whichever way its spaces and quotation marks were typed. */
export function plainText(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
}

function unescaped(text: string): string {
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/\\[nt]|\{["'] ["']\}/g, " ")
    .replace(/\\(.)/g, "$1")
    .replace(/&#(\d{1,4});/g, (_, code) => String.fromCharCode(Number(code)))
    .replace(/&[lr]squo;/g, "'")
    .replace(/&[lr]dquo;/g, '"')
    .replace(/&(\w+);/g, (entity, name) => (Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? entity) : entity));
}

const INLINE_TAG = /<\/?\w+[^<>]*>/g;

/** The strings and the markup's text on one line. It needs no parser, so it reads every language alike. */
export function literalsIn(path: string, line: string): SourceLiteral[] {
  if (isNeverShown(line)) return [];
  const found: SourceLiteral[] = [];
  const add = (text: string, at: number, isMarkup: boolean) => {
    const whole = unescaped(text);
    // A message may hold tags, and the reviewer may have picked the words inside one.
    const parts = new Set([whole.replace(INLINE_TAG, ""), ...whole.split(INLINE_TAG)].map(plainText));
    for (const part of parts) if (part) found.push({ text: part, at, isMarkup });
  };
  for (const { 1: text = "", index } of QUOTED.flatMap((pattern) => [...line.matchAll(pattern)])) {
    const before = line.slice(0, index);
    const isCompared = /[=!]==?\s*$/.test(before);
    if (!isCompared) add(text, index, /[\w-]=\{?$/.test(before));
  }
  if (MARKUP.test(path)) {
    for (const { 0: text, index } of line.matchAll(BETWEEN_TAGS)) add(text, index, true);
  } else if (PLAIN_DATA.test(path)) {
    const value = UNQUOTED_VALUE.exec(line)?.[1];
    if (value) add(value, line.length - value.length, false);
  }
  return found;
}
