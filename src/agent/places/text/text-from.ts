import { type SearchHit, searchLines } from "../../../git/search.ts";
import { readSourceFile } from "../../../git/source-file.ts";
import type { Comment } from "../../../review/comment.ts";
import { type CodeExcerpt, codeOfHit, linesOf, withoutRepeats } from "../excerpt.ts";
import type { TagTrail } from "../trail.ts";
import { asksFor, isCatalogue, keyOfMessage } from "./catalogue.ts";
import { likeness, searchTerms } from "./likeness.ts";
import { literalsIn, plainText } from "./literals.ts";

const CODE = ["js", "jsx", "mjs", "ts", "tsx", "vue", "svelte", "astro", "html"];
const DATA = ["json", "json5", "yaml", "yml", "toml", "po", "properties", "ftl", "arb", "xlf", "mdx", "md"];
const FIELD_OF_WORDS = /(label|title|text|header|message|placeholder|description)$/i;
const MAX_PLACES = 3;
/** A common word is on many more lines of a large repository, and reading each takes time. */
const MAX_LINES = 5_000;
const MAX_MESSAGES = 30;
/** A line is given only if it is nearly as likely as the best, and likely at all. */
const SHARE_OF_BEST = 0.8;
const MIN_SCORE = 0.14;

interface Candidate extends SearchHit {
  at: number;
  isMarkup: boolean;
  likeness: number;
  score: number;
  key?: string[];
  /** For a translation: the line that asks for it. */
  use?: SearchHit | undefined;
}

interface Search {
  root: string;
  trail: TagTrail;
  /** The reviewer's, which decides between catalogues that say the same. */
  locale: string | undefined;
  code: CodeExcerpt | undefined;
  /** Set where the words are only a way to something else, so that a part of them proves too little. */
  isExact?: boolean;
}

/** What the element says: its text, or else what a field or a picture has in place of any. */
function wordsOf({ anchor, context }: Comment): string | undefined {
  if (anchor?.region) return anchor.members?.find((member) => member.anchor.quote)?.anchor.quote?.exact;
  if (context?.option) return context.option;
  const attribute = (name: string) => new RegExp(` ${name}="([^"]+)"`).exec(context?.element ?? "")?.[1];
  return anchor?.quote?.exact || ["placeholder", "alt", "aria-label", "title"].map(attribute).find(Boolean);
}

/** How likely a line is to belong to the element, by where it is alone. */
function closeness({ path, line }: SearchHit, trail: TagTrail): number {
  const tag = trail.tagAround(path, line);
  // The further out a tag is, the more else it holds.
  if (tag >= 0) return 1 - 0.04 * tag;
  return trail.isRead(path, line) ? 0.9 : 0.7 * trail.nearness(path);
}

/** The lines worth reading: those that have the whole text, and then the nearest. */
function likeliest(hits: SearchHit[], trail: TagTrail, whole: string): SearchHit[] {
  return hits
    .filter(({ path }) => trail.nearness(path) > 0)
    .map((hit) => ({ hit, rank: trail.nearness(hit.path) + Number(hit.text.includes(whole)) }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_LINES)
    .map(({ hit }) => hit);
}

function candidateOf(hit: SearchHit, shown: string, trail: TagTrail): Candidate[] {
  const isOnTrail = trail.tagAround(hit.path, hit.line) >= 0;
  const candidates = literalsIn(hit.path, hit.text).map(({ text, at, isMarkup }) => {
    const like = likeness(text, shown);
    if (like === 0) return { ...hit, at, isMarkup, likeness: 0, score: 0 };
    // `title: "Orders"` is likelier where the element shows `{item.title}`.
    const field = /(\w+)["']?\s*[:=]\s*\{?$/.exec(hit.text.slice(0, at))?.[1];
    const isRead = field && new RegExp(`[.{]\\s*${field}\\b`).test(trail.tags[0] ?? "");
    // As in `params.get("status")` and `key: "orders"`.
    const isId = /^[a-z]+$/.test(text) && (hit.text[at - 1] === "(" || /^(key|path|id)$/.test(field ?? ""));
    const isUnlikely = (isMarkup && !isOnTrail && trail.paths.length > 0) || hit.path.endsWith(".md") || isId;
    // The field that the tag reads, in an imported file, outranks any other field in the tag's own file.
    const fieldWeight = isRead ? 1.4 : FIELD_OF_WORDS.test(field ?? "") ? 1.15 : 1;
    const score = like * closeness(hit, trail) * fieldWeight * (isUnlikely ? 0.4 : 1);
    return { ...hit, at, isMarkup, likeness: like, score };
  });
  return candidates
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 1);
}

/** Catalogues hold the same words under several keys. The right one is the key that is asked for nearest the element. */
async function followKeys(root: string, messages: Candidate[], trail: TagTrail): Promise<void> {
  for (const path of new Set(messages.map((message) => message.path))) {
    const lines = linesOf((await readSourceFile(root, path)) ?? "");
    for (const each of messages) if (each.path === path) each.key = keyOfMessage(lines, each.line, each.at);
  }
  const ends = new Set(messages.flatMap(({ key = [] }) => key.slice(-2)));
  const hits = await searchLines(root, [...ends], { extensions: CODE });
  const lines = likeliest(hits, trail, messages[0]?.key?.join(".") ?? "").filter(({ path }) => !isCatalogue(path));
  for (const message of messages) {
    const { key = [] } = message;
    let best = 0;
    for (const hit of lines.filter(({ text }) => key.slice(-2).some((part) => text.includes(part)))) {
      const strength = asksFor(hit, key);
      // A bare word counts only in the element's own tag, from which a library may work the key out.
      const isOwn = trail.tagAround(hit.path, hit.line) === 0;
      const score = strength > 0.5 ? strength * closeness(hit, trail) : isOwn ? strength * 1.5 : 0;
      if (score > best) [best, message.use] = [score, hit];
    }
    // A key is often named after the feature whose files are on the trail.
    const named = key.filter(
      (part) => part.length > 2 && trail.paths.join().toLowerCase().includes(part.toLowerCase()),
    );
    message.score = Math.max(
      message.score,
      message.likeness * (Math.max(best, 0.35) + 0.1 * Math.min(named.length, 2)),
    );
  }
}

/** Whether two lines say the same: neighbours in one paragraph, or one message in two languages. */
const repeats = (a: Candidate, b: Candidate) =>
  a.key?.length ? a.key.join() === b.key?.join() : a.path === b.path && Math.abs(a.line - b.line) <= 2;

/** The lines that some words come from. None if they are in the lines of `code`, or if too many fit. */
export async function sourcesOf(
  words: string | undefined,
  { root, trail, locale, code, isExact }: Search,
): Promise<CodeExcerpt[]> {
  const shown = plainText(words ?? "").slice(0, 500);
  const hits = await searchLines(root, searchTerms(shown), { extensions: [...CODE, ...DATA], anyCase: true });
  const candidates = likeliest(hits, trail, shown)
    .flatMap((hit) => candidateOf(hit, shown, trail))
    .filter((each) => !isExact || each.likeness === 1);
  const messages = candidates.filter(({ path }) => isCatalogue(path)).sort((a, b) => b.likeness - a.likeness);
  await followKeys(root, messages.slice(0, MAX_MESSAGES), trail);

  const language = new RegExp(`(^|[/._-])${/^[a-z]+/.exec(locale ?? "")?.[0] ?? "en"}[/._-]`);
  const isInLanguage = ({ path }: SearchHit) => Number(language.test(path));
  candidates.sort((a, b) => b.score - a.score || isInLanguage(b) - isInLanguage(a));
  const [best] = candidates;
  // The tag's own text or attribute, in lines that the agent is given already.
  const isShown = ({ path, line, isMarkup }: Candidate) =>
    path === code?.path &&
    (line === code.line || (isMarkup && trail.tagAround(path, line) === 0 && code.excerpt.includes(` ${line} | `)));
  if (!best || best.score < MIN_SCORE || (isShown(best) && !best.key)) return [];

  const likely: Candidate[] = [];
  for (const candidate of candidates) {
    if (candidate.score < best.score * SHARE_OF_BEST || likely.length > MAX_PLACES) break;
    if (!likely.some((other) => repeats(other, candidate)) && !isShown(candidate)) likely.push(candidate);
  }
  const isUnrelated = ({ path, use }: Candidate) => trail.nearness(use?.path ?? path) < 0.8;
  if (likely.length > MAX_PLACES && likely.every(isUnrelated)) return [];
  // A translation whose key is asked for on the trail leaves no doubt.
  const isSure = best.use && trail.tagAround(best.use.path, best.use.line) === 0;
  return (isSure ? [best] : likely).flatMap((each): CodeExcerpt[] => [
    codeOfHit(each, each.at + 1),
    ...(each.use ? [codeOfHit(each.use)] : []),
  ]);
}

/** Up to three lines that an element's words come from. For a cell, those that make its column come first. */
export async function textFrom(comment: Comment, search: Search): Promise<CodeExcerpt[]> {
  const texts = new Set([comment.context?.column, wordsOf(comment)]);
  const places = (await Promise.all([...texts].map((words) => sourcesOf(words, search)))).flat();
  return withoutRepeats(places).slice(0, MAX_PLACES);
}
