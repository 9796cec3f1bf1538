import { isPrivate } from "../anchor/private.ts";
import { readable, tidy } from "../anchor/text.ts";

/** What holds some of an element's words. Setting its value changes them, and leaves every node where the app put it. */
type WordsNode = Text | Attr;

/** One character of an element's words, and the part of a node that it stands for. A break between blocks has no node. */
interface Letter {
  character: string;
  node?: WordsNode;
  start: number;
  end: number;
}

const BUTTON_INPUTS = "input:is([type=submit],[type=button],[type=reset])";

function nodesOf(element: Element): (WordsNode | " ")[] {
  if (!element.matches("input,textarea")) return [...readable(element)];
  const label = element.getAttributeNode(element.matches(BUTTON_INPUTS) ? "value" : "placeholder");
  return label && !isPrivate(element) ? [label] : [];
}

function lettersOf(element: Element): Letter[] {
  const letters: Letter[] = [];
  for (const piece of nodesOf(element)) {
    const node = piece === " " ? undefined : piece;
    for (const { 0: run, index: start } of (node?.nodeValue ?? " ").matchAll(/\s+|\S/g)) {
      const character = run.trim() || " ";
      const isRepeatedSpace = character === " " && (letters.at(-1)?.character ?? " ") === " ";
      if (!isRepeatedSpace) letters.push({ character, ...(node && { node }), start, end: start + run.length });
    }
  }
  if (letters.at(-1)?.character === " ") letters.pop();
  return letters;
}

const textOf = (letters: Letter[]) => letters.map(({ character }) => character).join("");

/** The words that an element shows, as its code has them. For a field, those are its placeholder. */
export const wordsOf = (element: Element) => textOf(lettersOf(element));

/** An editor would take a change of its nodes for typing, and an option's words may be its value. */
export const holdsData = (element: Element) =>
  (element as HTMLElement).isContentEditable ||
  !!element.closest("select") ||
  !!element.querySelector("select,[contenteditable]:not([contenteditable=false])");

/** The letters of one node that follow each other. */
function runsOf(letters: Letter[]): Letter[][] {
  const runs: Letter[][] = [];
  for (const letter of letters) {
    const run = runs.at(-1);
    if (run && run[0]?.node === letter.node) run.push(letter);
    else runs.push([letter]);
  }
  return runs;
}

function sharedStart(a: string[], b: string[]): number {
  const differs = a.findIndex((character, at) => character !== b[at]);
  return differs < 0 ? a.length : differs;
}

/** With as many words as before, each run takes as many as it had. Undefined where a run ends inside a word. */
function wordForWord(old: string[], words: string): string[] | undefined {
  const piecesOf = (text: string) => text.match(/ |[^ ]+/g) ?? [];
  const pieces = piecesOf(words);
  const isAlike = [old.flatMap(piecesOf), piecesOf(old.join(""))].every(({ length }) => length === pieces.length);
  return isAlike ? old.map((text) => pieces.splice(0, piecesOf(text).length).join("")) : undefined;
}

/** Shares new words out among the runs that had the old ones, so that a link or a bold word that stays keeps its node. */
function shareOut(old: string[], words: string): string[] {
  const shares = old.map(() => "");
  const before = old.join("").split("");
  const after = words.split("");
  const head = sharedStart(before, after);
  const tail = sharedStart(before.slice(head).reverse(), after.slice(head).reverse());
  let rest = words.slice(head, words.length - tail);
  /** The run that takes what is left of the changed words. */
  let taker: number | undefined;
  const ends: string[] = [];
  let start = 0;
  for (const [at, text] of old.entries()) {
    const changedFrom = Math.max(head - start, 0);
    const changedTo = Math.max(before.length - tail - start, 0);
    const kept = taker !== undefined && changedTo > text.length && text.trim() ? rest.indexOf(text) : -1;
    shares[at] = text.slice(0, changedFrom);
    ends[at] = text.slice(changedTo);
    if (kept >= 0 && taker !== undefined) {
      shares[taker] += rest.slice(0, kept);
      shares[at] = text;
      rest = rest.slice(kept + text.length);
      taker = undefined;
    } else if (taker === undefined && changedFrom <= text.length) {
      // Words that replace others at the end of a run belong to the next run, and words that are only added to this one.
      const isAtEnd = changedFrom === text.length && changedTo > text.length;
      if (!isAtEnd) taker = at;
    }
    start += text.length;
  }
  shares[taker ?? old.length - 1] += rest;
  return shares.map((share, at) => share + ends[at]);
}

/** The value that each node needs for the element to read `to` in place of `from`. Undefined if it lacks those words. */
export function retyped(element: Element, from: string, to: string): Map<WordsNode, string> | undefined {
  const letters = lettersOf(element);
  const old = tidy(from);
  const at = old ? textOf(letters).indexOf(old) : -1;
  if (at < 0 || holdsData(element)) return undefined;
  const runs = runsOf(letters.slice(at, at + old.length));
  const texts = runs.map(textOf);
  const shares = wordForWord(texts, to) ?? shareOut(texts, to);
  const values = new Map<WordsNode, string>();
  // What falls to a break between blocks goes to the node before it.
  let carried = "";
  for (const [index, run] of [...runs.entries()].reverse()) {
    const { node, start } = run[0] as Letter;
    const share = shares[index] + carried;
    carried = node || share === " " ? "" : share;
    const value = node?.nodeValue ?? "";
    if (node && share !== textOf(run)) values.set(node, value.slice(0, start) + share + value.slice(run.at(-1)?.end));
  }
  return values;
}
