import { type SearchHit, searchLines } from "../../../git/search.ts";
import type { Comment } from "../../../review/comment.ts";
import { type CodeExcerpt, codeOfHit, showsLine, withoutRepeats } from "../excerpt.ts";
import { NEARNESS, type TagTrail } from "../trail.ts";
import { CODE_EXTENSIONS, candidateOf, likeliest, type TextCandidate } from "./candidates.ts";
import { isCatalogue } from "./catalogue.ts";
import { followKeys } from "./follow-keys.ts";
import { plainText } from "./literals.ts";
import { withoutSamples } from "./samples.ts";
import { searchTerms } from "./search-terms.ts";

const DATA_EXTENSIONS = ["json", "json5", "yaml", "yml", "toml", "po", "properties", "ftl", "arb", "xlf", "mdx", "md"];
const MAX_PLACES = 3;
const MAX_SHOWN_CHARS = 500;
/** Lines that are no further apart than this are taken for one paragraph. */
const PARAGRAPH_LINES = 2;
const MAX_MESSAGES = 30;
/** A line is given only if it is nearly as likely as the best, and likely at all. */
const SHARE_OF_BEST = 0.8;
const MIN_SCORE = 0.14;

export interface TextSearch {
  root: string;
  trail: TagTrail;
  /** The reviewer's locale, which decides between catalogues that say the same. */
  locale: string | undefined;
  code: CodeExcerpt | undefined;
  /** Accepts only a string that is exactly the words. It is set where they are only a lead to another place. */
  isExact?: boolean;
}

/** What the element says: its text, or else what a field or a picture has in place of any. */
function wordsOf({ anchor, context }: Comment): string | undefined {
  if (anchor?.region) return anchor.members?.find((member) => member.anchor.quote)?.anchor.quote?.exact;
  if (context?.option) return context.option;
  const attribute = (name: string) => new RegExp(` ${name}="([^"]+)"`).exec(context?.element ?? "")?.[1];
  return anchor?.quote?.exact || ["placeholder", "alt", "aria-label", "title"].map(attribute).find(Boolean);
}

/** Whether two lines say the same: neighbours in one paragraph, or one message in two languages. */
function repeats(a: TextCandidate, b: TextCandidate): boolean {
  if (a.key?.length) return a.key.join() === b.key?.join();
  return a.path === b.path && Math.abs(a.line - b.line) <= PARAGRAPH_LINES;
}

/** The lines that may have made some words, best first. Of two equals, the one in the reviewer's language is first. */
async function rankedCandidates(words: string, { root, trail, locale, isExact }: TextSearch): Promise<TextCandidate[]> {
  const shown = plainText(words).slice(0, MAX_SHOWN_CHARS);
  const extensions = [...CODE_EXTENSIONS, ...DATA_EXTENSIONS];
  const hits = await searchLines(root, searchTerms(shown), { extensions, anyCase: true });
  const alike = likeliest(hits, trail, shown)
    .flatMap((hit) => candidateOf(hit, shown, trail) ?? [])
    .filter((candidate) => !isExact || candidate.likeness === 1);
  const candidates = await withoutSamples(root, alike, trail.page);
  const messages = candidates.filter(({ path }) => isCatalogue(path)).sort((a, b) => b.likeness - a.likeness);
  await followKeys(root, messages.slice(0, MAX_MESSAGES), trail);

  const language = /^[a-z]+/.exec(locale ?? "")?.[0] ?? "en";
  const languageInPath = new RegExp(`(^|[/._-])${language}[/._-]`);
  const isInLanguage = ({ path }: SearchHit) => Number(languageInPath.test(path));
  return candidates.sort((a, b) => b.score - a.score || isInLanguage(b) - isInLanguage(a));
}

/** Whether a candidate is the tag's own text or attribute, in lines that the agent is given already. */
function isGiven({ path, line, isMarkup }: TextCandidate, { trail, code }: TextSearch): boolean {
  if (path !== code?.path) return false;
  return line === code.line || (isMarkup && trail.tagAround(path, line) === 0 && showsLine(code, line));
}

function excerptsOf(candidate: TextCandidate): CodeExcerpt[] {
  const own = codeOfHit(candidate, candidate.at + 1);
  return candidate.use ? [own, codeOfHit(candidate.use)] : [own];
}

/** The lines that some words come from. None if they are in the lines of `code`, or if too many fit. */
export async function sourcesOf(words: string | undefined, search: TextSearch): Promise<CodeExcerpt[]> {
  const { trail } = search;
  const candidates = await rankedCandidates(words ?? "", search);
  const [best] = candidates;
  if (!best || best.score < MIN_SCORE || (isGiven(best, search) && !best.key)) return [];

  const likely: TextCandidate[] = [];
  for (const candidate of candidates) {
    if (candidate.score < best.score * SHARE_OF_BEST || likely.length > MAX_PLACES) break;
    if (!likely.some((other) => repeats(other, candidate)) && !isGiven(candidate, search)) likely.push(candidate);
  }
  const isUnrelated = ({ path, use }: TextCandidate) => trail.nearness(use?.path ?? path) < NEARNESS.behindPress;
  if (likely.length > MAX_PLACES && likely.every(isUnrelated)) return [];
  // A translation whose key is asked for in the element's own tag leaves no doubt.
  const isSure = best.use && trail.tagAround(best.use.path, best.use.line) === 0;
  return isSure ? excerptsOf(best) : likely.flatMap(excerptsOf);
}

/** Up to three lines that an element's words come from. For a cell, those that make its column come first. */
export async function textFrom(comment: Comment, search: TextSearch): Promise<CodeExcerpt[]> {
  const texts = new Set([comment.context?.column, wordsOf(comment)]);
  const places = (await Promise.all([...texts].map((words) => sourcesOf(words, search)))).flat();
  return withoutRepeats(places).slice(0, MAX_PLACES);
}
