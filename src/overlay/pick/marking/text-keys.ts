import { tail } from "../../../anchor/text.ts";
import { type ActivePick, candidate } from "../state.ts";
import { ANNOUNCED_CHARS, bringIntoView, tabOn } from "./element-keys.ts";
import { blockAround, boxOf, holderOf, markedWords, markWords, type Word, wordsIn } from "./words.ts";

const NO_WORDS = "There are no words to mark.";

const shownWordsIn = (element: Element) => wordsIn(element).filter((word) => boxOf(word).width > 0);
const elementOf = (word: Word) => word.field ?? holderOf(word);
const saidOfMarked = () => tail(markedWords()?.text ?? NO_WORDS, ANNOUNCED_CHARS);

/** Marks the first word of the next element that has other words than those skipped, or its last one. */
function markNext(picking: ActivePick, backwards: boolean, { skipped = [] as Word[], takesLast = false } = {}): string {
  const newWordsIn = (element: Element) =>
    shownWordsIn(element).filter(({ node }) => !skipped.some((word) => word.node === node));
  const next = tabOn(picking, backwards, (element) => newWordsIn(element).length);
  const word = next && newWordsIn(next).at(takesLast ? -1 : 0);
  if (word) markWords(word);
  return saidOfMarked();
}

/** Begins on the candidate's first word, or on the next that there is. */
export function markText(picking: ActivePick): string {
  const element = candidate.peek();
  const [word] = element ? shownWordsIn(element) : [];
  if (!word) return markNext(picking, false);
  markWords(word);
  return saidOfMarked();
}

/** The word that is nearest to `from` on the next line, among words that lead away from it. */
function onNextLine(from: Word, onward: Word[]): Word | undefined {
  const here = boxOf(from);
  const isOnLineOf = (box: typeof here, word: Word) => Math.abs(boxOf(word).y - box.y) < box.height / 2;
  const first = onward.find((word) => !isOnLineOf(here, word));
  if (!first) return undefined;
  const line = boxOf(first);
  const offset = (word: Word) => Math.abs(boxOf(word).x - here.x);
  return onward.filter((word) => isOnLineOf(line, word)).sort((a, b) => offset(a) - offset(b))[0];
}

export function moveWords({ key, shiftKey }: KeyboardEvent, picking: ActivePick): string {
  const marked = markedWords();
  if (key === "Tab") return markNext(picking, shiftKey);
  if (!marked) return markText(picking);
  const { from, to } = marked;
  const block = blockAround(elementOf(to));
  const words = shownWordsIn(block);
  const at = words.findIndex(({ node, start }) => node === to.node && start === to.start);
  const backKey = getComputedStyle(block).direction === "rtl" ? "ArrowRight" : "ArrowLeft";
  const backwards = key === "ArrowUp" || key === backKey;
  const onward = backwards ? words.slice(0, at).reverse() : words.slice(at + 1);
  const isVertical = key === "ArrowUp" || key === "ArrowDown";
  const next = isVertical ? (onNextLine(to, onward) ?? onward.at(-1)) : onward[0];
  candidate.value = elementOf(next ?? to);
  if (next) {
    bringIntoView(elementOf(next));
    markWords(next);
  } else {
    markNext(picking, backwards, { skipped: words, takesLast: backwards });
  }
  if (shiftKey) markWords(from, markedWords()?.to);
  return saidOfMarked();
}
