import type { SearchHit } from "../../../git/search.ts";
import type { TagTrail } from "../trail.ts";
import { likeness } from "./likeness.ts";
import { literalsIn, type SourceLiteral } from "./literals.ts";

/** A line with a string that may have made an element's words. */
export interface TextCandidate extends SearchHit, Pick<SourceLiteral, "at" | "isMarkup"> {
  likeness: number;
  score: number;
  /** For a translation: its key, and the line that asks for it. */
  key?: string[];
  use?: SearchHit | undefined;
}

export const CODE_EXTENSIONS = ["js", "jsx", "mjs", "ts", "tsx", "vue", "svelte", "astro", "html"];

/** A common word is on many more lines of a large repository, and reading each takes time. */
const MAX_LINES = 5_000;

const CLOSENESS = {
  /** The further out a tag is, the more else it holds. */
  lossPerOuterTag: 0.04,
  constantThatIsRead: 0.9,
  /** This is multiplied by the nearness of the line's file. */
  elsewhere: 0.7,
};
/** The field that the tag reads, in an imported file, outranks any other field in the tag's own file. */
const FIELD_WEIGHTS = { readByTag: 1.4, namedForWords: 1.15, other: 1 };
const UNLIKELY_WEIGHT = 0.4;

const TRAILING_FIELD = /(\w+)["']?\s*[:=]\s*\{?$/;
const FIELD_OF_WORDS = /(label|title|text|header|message|placeholder|description)$/i;
const ID_FIELDS = ["key", "path", "id"];

/** Markdown is about the project, unless it is where a site keeps its pages. */
const isDocument = (path: string) => path.endsWith(".md") && !/(^|\/)(src|content)\//.test(path);

/** How likely a line is to belong to the element, by where it is alone. */
export function closeness({ path, line }: SearchHit, trail: TagTrail): number {
  const tag = trail.tagAround(path, line);
  if (tag >= 0) return 1 - CLOSENESS.lossPerOuterTag * tag;
  return trail.isRead(path, line) ? CLOSENESS.constantThatIsRead : CLOSENESS.elsewhere * trail.nearness(path);
}

/** The lines worth reading: those that have the whole text, and then the nearest. */
export function likeliest(hits: SearchHit[], trail: TagTrail, whole: string): SearchHit[] {
  return hits
    .filter(({ path }) => trail.nearness(path) > 0)
    .map((hit) => ({ hit, rank: trail.nearness(hit.path) + Number(hit.text.includes(whole)) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_LINES)
    .map(({ hit }) => hit);
}

function fieldWeight(field: string | undefined, trail: TagTrail): number {
  if (!field) return FIELD_WEIGHTS.other;
  // `title: "Orders"` is likelier where the element shows `{item.title}`.
  if (new RegExp(`[.{]\\s*${field}\\b`).test(trail.tags[0] ?? "")) return FIELD_WEIGHTS.readByTag;
  return FIELD_OF_WORDS.test(field) ? FIELD_WEIGHTS.namedForWords : FIELD_WEIGHTS.other;
}

function scoreOf(hit: SearchHit, { text, at, isMarkup }: SourceLiteral, alike: number, trail: TagTrail): number {
  const before = hit.text.slice(0, at);
  const field = TRAILING_FIELD.exec(before)?.[1];
  // One word in lower case is an id in `params.get("status")` and in `key: "orders"`.
  const isId = /^[a-z]+$/.test(text) && (before.endsWith("(") || ID_FIELDS.includes(field ?? ""));
  const isOtherMarkup = isMarkup && trail.paths.length > 0 && trail.tagAround(hit.path, hit.line) < 0;
  const isUnlikely = isId || isOtherMarkup || isDocument(hit.path);
  return alike * closeness(hit, trail) * fieldWeight(field, trail) * (isUnlikely ? UNLIKELY_WEIGHT : 1);
}

/** The line as a candidate, by the string in it that best fits the words shown. Undefined if none fits. */
export function candidateOf(hit: SearchHit, shown: string, trail: TagTrail): TextCandidate | undefined {
  let best: TextCandidate | undefined;
  for (const literal of literalsIn(hit.path, hit.text)) {
    const alike = likeness(literal.text, shown);
    if (alike === 0) continue;
    const score = scoreOf(hit, literal, alike, trail);
    if (score > (best?.score ?? 0))
      best = { ...hit, at: literal.at, isMarkup: literal.isMarkup, likeness: alike, score };
  }
  return best;
}
