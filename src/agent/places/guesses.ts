import { searchLines } from "../../git/search.ts";
import type { Anchor } from "../../review/anchor.ts";
import { oneLine } from "../../review/describe.ts";
import type { PageFiles } from "../../review/page-files.ts";
import { CLUE_WEIGHTS, cluesOf, type SourceClue } from "./clues.ts";
import type { CodeExcerpt } from "./excerpt.ts";
import { isNeverShown } from "./text/literals.ts";
import { withoutSamples } from "./text/samples.ts";

interface Sighting extends CodeExcerpt {
  clue: SourceClue;
  /** The clue's weight, shared among all of its hits. */
  worth: number;
}

const MAX_GUESSES = 3;
/** A clue found more often than this tells nothing. */
const MAX_HITS = 60;
/** Clues this many lines apart are taken to be about one element. */
const NEAR_LINES = 8;
/** A guess is given only if it scores at least this share of the best one. */
const SHARE_OF_BEST = 0.25;
const MAX_TRANSLATION_KEYS = 2;
const MAX_EXCERPT_CHARS = 200;

/** How much a hit counts, by the kind of file that it is in. */
const FILE_WEIGHTS = { markup: 1, other: 0.5, aside: 0.2 };
/** It counts for more in the page's own Markdown, and for less outside the app's folder. */
const PAGE_WEIGHTS = { content: 2, inApp: 1, outsideApp: 0.2 };
/** How much another clue's hit supports a line, by how close it is. */
const SUPPORT_WEIGHTS = { sameLine: 1, near: 0.7, sameFile: 0.3 };

const MARKUP =
  /\.(jsx|tsx|vue|svelte|astro|html?|mdx|erb|haml|slim|php|twig|njk|hbs|ejs|pug|liquid|jinja2?|heex|templ|cshtml|razor)$/;
const TEST_FOLDER = /(^|\/)(tests?|e2e|__tests__|fixtures)\//;
const TEST_FILE = /\.(test|spec|stories)\./;
const DOCUMENT_OR_STYLES = /\.(md|css|scss|less)$/;
const TRANSLATIONS = /\.(json|yaml|yml)$/;
const TRANSLATION_KEY = /^\s*["']?([\w.-]{4,})["']?\s*:/;

const INSIDE_ATTRIBUTE_VALUE = /[\w-]=\{?["'`][^"'`]*$/;
const ENDS_IN_NAME = /[\w-]$/;
/** What comes before the name of a tag, a member or something that is declared. */
const BEFORE_IDENTIFIER = /(<\/?|\.|\b(const|let|function|class|type|interface) )$/;
/** A call, a member or an assignment. */
const AFTER_IDENTIFIER = /^(\(|\.\w| ?=)/;

/** These files repeat an element's words and classes, but do not make the element. */
const isAside = (path: string) => TEST_FOLDER.test(path) || TEST_FILE.test(path) || DOCUMENT_OR_STYLES.test(path);

function fileWeight(path: string): number {
  if (isAside(path)) return FILE_WEIGHTS.aside;
  return MARKUP.test(path) ? FILE_WEIGHTS.markup : FILE_WEIGHTS.other;
}

function pageWeight(path: string, page: PageFiles): number {
  if (page.isContent(path)) return PAGE_WEIGHTS.content;
  return page.isInApp(path) ? PAGE_WEIGHTS.inApp : PAGE_WEIGHTS.outsideApp;
}

function supportWeight(linesApart: number): number {
  if (linesApart === 0) return SUPPORT_WEIGHTS.sameLine;
  return linesApart <= NEAR_LINES ? SUPPORT_WEIGHTS.near : SUPPORT_WEIGHTS.sameFile;
}

/** Whether a line could put the clue on a page. The same word may be a variable, an import or part of a longer name. */
function couldShow(line: string, { text, kind }: SourceClue): boolean {
  if (isNeverShown(line)) return false;
  if (kind === "around") return true;
  const at = line.indexOf(text);
  const before = line.slice(0, at);
  const after = line.slice(at + text.length);
  if (kind === "words") return !BEFORE_IDENTIFIER.test(before) && !AFTER_IDENTIFIER.test(after);
  const isPartOfName = ENDS_IN_NAME.test(before) || after.startsWith("-");
  return INSIDE_ATTRIBUTE_VALUE.test(before) && !isPartOfName;
}

async function search(root: string, clue: SourceClue, page: PageFiles): Promise<Sighting[]> {
  // Languages written without spaces have no word boundaries to ask for.
  const hits = await searchLines(root, [clue.text], { wholeWords: /^\w.*\w$/.test(clue.text) });
  const possible = hits.filter(({ path, text }) => !page.isInOtherApp(path) && couldShow(text, clue));
  if (possible.length > MAX_HITS) return [];
  const found = await withoutSamples(root, possible, page);
  return found.map(({ path, line, text }) => ({
    path,
    line,
    excerpt: text,
    clue,
    worth: (clue.weight * fileWeight(path) * pageWeight(path, page)) / Math.sqrt(found.length),
  }));
}

/** Text found in a file of translations leads on to the places that use its key. */
function keysIn(hits: readonly Sighting[]): SourceClue[] {
  const entries = hits.filter(({ path, clue }) => clue.weight === CLUE_WEIGHTS.whole && TRANSLATIONS.test(path));
  const keys = new Set(entries.flatMap(({ excerpt }) => TRANSLATION_KEY.exec(excerpt)?.[1] ?? []));
  return [...keys].slice(0, MAX_TRANSLATION_KEYS).map((text) => ({ text, weight: CLUE_WEIGHTS.whole, kind: "words" }));
}

function score(hit: Sighting, hits: readonly Sighting[]): number {
  const support = new Map<SourceClue, number>();
  for (const other of hits) {
    if (other.path !== hit.path || other.clue === hit.clue) continue;
    const worth = other.worth * supportWeight(Math.abs(other.line - hit.line));
    support.set(other.clue, Math.max(worth, support.get(other.clue) ?? 0));
  }
  return [...support.values()].reduce((sum, worth) => sum + worth, hit.worth);
}

/** The likeliest places in the tracked files for an element that no tagger marked, best first. */
export async function guessPlaces(root: string, anchor: Anchor, page: PageFiles): Promise<CodeExcerpt[]> {
  const searchAll = async (clues: SourceClue[]) =>
    (await Promise.all(clues.map((clue) => search(root, clue, page)))).flat();
  const hits = await searchAll(cluesOf(anchor));
  hits.push(...(await searchAll(keysIn(hits))).filter(({ path }) => !TRANSLATIONS.test(path)));
  const ranked = hits
    .filter(({ clue, path }) => clue.kind !== "around" && !isAside(path))
    .map((hit) => ({ ...hit, score: score(hit, hits) }))
    .sort((a, b) => b.score - a.score);

  const guesses: CodeExcerpt[] = [];
  for (const { path, line, excerpt, score, clue } of ranked) {
    if (guesses.length === MAX_GUESSES || score < (ranked[0]?.score ?? 0) * SHARE_OF_BEST) break;
    if (guesses.some((guess) => guess.path === path && Math.abs(guess.line - line) <= NEAR_LINES)) continue;
    const start = Math.max(0, excerpt.indexOf(clue.text) - MAX_EXCERPT_CHARS / 2);
    guesses.push({ path, line, excerpt: oneLine(excerpt.slice(start), MAX_EXCERPT_CHARS) });
  }
  return guesses;
}
