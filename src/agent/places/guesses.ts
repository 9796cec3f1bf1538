import { searchLines } from "../../git/search.ts";
import type { Anchor } from "../../review/anchor.ts";
import { oneLine } from "../../review/describe.ts";
import { type SourceClue, cluesOf } from "./clues.ts";
import type { CodeExcerpt } from "./excerpt.ts";
import { isNeverShown } from "./text/literals.ts";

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

const MARKUP =
  /\.([jt]sx|vue|svelte|astro|html?|mdx|erb|haml|slim|php|twig|njk|hbs|ejs|pug|liquid|jinja2?|heex|templ|cshtml|razor)$/;
const ASIDE = /(^|\/)(tests?|e2e|__tests__|fixtures)\/|\.(test|spec|stories)\.|\.(md|s?css|less)$/;
const TRANSLATIONS = /\.(json|ya?ml)$/;
const TRANSLATION_KEY = /^\s*["']?([\w.-]{4,})["']?\s*:/;

const likelihood = (path: string) => (ASIDE.test(path) ? 0.2 : MARKUP.test(path) ? 1 : 0.5);

/** Whether a line could put the clue on a page. The same word is also a variable, an import or part of a longer name. */
function couldShow(line: string, { text, kind }: SourceClue): boolean {
  if (isNeverShown(line)) return false;
  const at = line.indexOf(text);
  const [before, after] = [line.slice(0, at), line.slice(at + text.length)];
  if (kind === "mark") return /[\w-]=\{?["'`][^"'`]*$/.test(before) && !/[\w-]$/.test(before) && !after.startsWith("-");
  const isIdentifier =
    /(<\/?|\.|\b(const|let|function|class|type|interface) )$/.test(before) || /^(\(|\.\w| ?=)/.test(after);
  return kind === "around" || !isIdentifier;
}

async function search(root: string, clue: SourceClue): Promise<Sighting[]> {
  // Languages written without spaces have no word boundaries to ask for.
  const hits = await searchLines(root, [clue.text], { wholeWords: /^\w.*\w$/.test(clue.text) });
  const found = hits.filter(({ text }) => couldShow(text, clue));
  if (found.length > MAX_HITS) return [];
  return found.map(({ path, line, text }) => ({
    path,
    line,
    excerpt: text,
    clue,
    worth: (clue.weight * likelihood(path)) / Math.sqrt(found.length),
  }));
}

/** Text found in a file of translations leads on to the places that use its key. */
function keysIn(hits: readonly Sighting[]): SourceClue[] {
  const entries = hits.filter(({ path, clue }) => clue.weight > 2 && TRANSLATIONS.test(path));
  const keys = new Set(entries.flatMap(({ excerpt }) => TRANSLATION_KEY.exec(excerpt)?.[1] ?? []));
  return [...keys].slice(0, 2).map((text) => ({ text, weight: 4, kind: "words" }));
}

function score(hit: Sighting, hits: readonly Sighting[]): number {
  const support = new Map<SourceClue, number>();
  for (const other of hits) {
    if (other.path !== hit.path || other.clue === hit.clue) continue;
    const distance = Math.abs(other.line - hit.line);
    const worth = other.worth * (distance === 0 ? 1 : distance <= NEAR_LINES ? 0.7 : 0.3);
    support.set(other.clue, Math.max(worth, support.get(other.clue) ?? 0));
  }
  return [...support.values()].reduce((sum, worth) => sum + worth, hit.worth);
}

/** The likeliest places in the tracked files for an element that no tagger marked, best first. */
export async function guessPlaces(root: string, anchor: Anchor): Promise<CodeExcerpt[]> {
  const searchAll = async (clues: SourceClue[]) => (await Promise.all(clues.map((clue) => search(root, clue)))).flat();
  const hits = await searchAll(cluesOf(anchor));
  hits.push(...(await searchAll(keysIn(hits))).filter(({ path }) => !TRANSLATIONS.test(path)));
  const ranked = hits
    .filter(({ clue, path }) => clue.kind !== "around" && !ASIDE.test(path))
    .map((hit) => ({ ...hit, score: score(hit, hits) }))
    .sort((a, b) => b.score - a.score);

  const guesses: CodeExcerpt[] = [];
  for (const { path, line, excerpt, score, clue } of ranked) {
    if (guesses.length === MAX_GUESSES || score < (ranked[0]?.score ?? 0) / 4) break;
    if (guesses.some((guess) => guess.path === path && Math.abs(guess.line - line) <= NEAR_LINES)) continue;
    guesses.push({ path, line, excerpt: oneLine(excerpt.slice(Math.max(0, excerpt.indexOf(clue.text) - 100)), 200) });
  }
  return guesses;
}
