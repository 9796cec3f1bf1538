import { readable, tidy } from "../../../anchor/text.ts";
import { parentOf, viewportBox } from "../../../anchor/tree.ts";
import type { Box } from "../../../review/anchor.ts";
import { type Marking, marking } from "../state.ts";
import { rangeTarget } from "../target.ts";
import { fieldTarget, isTextField, type TextField, textNodeOf } from "./field-text.ts";

// Maple marks words itself. The browser's own selection cannot begin in a link, a button or anything else that can be
// dragged or has `user-select: none`, and the press that begins one would move the focus and close a menu.

export interface Word {
  node: Text;
  start: number;
  end: number;
  /** The field that `node` is a copy of. */
  field?: TextField | undefined;
}

/** The words from where the marking began to where it has got, which may be backwards. */
export interface MarkedWords extends Marking {
  from: Word;
  to: Word;
  text: string;
}

/** An element with more text nodes is a whole list or page, and too much to measure at each move of the pointer. */
const MAX_NODES = 300;
/** Other scripts put spaces between words, so there "$12.50" and "e-mail" stay whole. */
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function wordsOfNode(node: Text, field?: TextField): Word[] {
  return [...node.data.matchAll(/\S+/g)].flatMap(({ 0: run, index }) => {
    const parts = WITHOUT_SPACES.test(run) ? [...segmenter.segment(run)] : [{ segment: run, index: 0 }];
    return parts.map((part) => {
      const start = index + part.index;
      return { node, field, start, end: start + part.segment.length };
    });
  });
}

/** The words that a reviewer can read in an element, without anything private. */
export function wordsIn(element: Element): Word[] {
  if (isTextField(element)) return wordsOfNode(textNodeOf(element), element);
  const nodes = [];
  for (const piece of readable(element)) {
    if (piece !== " " && piece.data.trim() && nodes.push(piece) === MAX_NODES) break;
  }
  return nodes.flatMap((node) => wordsOfNode(node));
}

/** The paragraph, the cell or the like that an element is a part of the text of. */
export function blockAround(element: Element): Element {
  const parent = element.parentElement;
  const isInline = !isTextField(element) && ["inline", "contents"].includes(getComputedStyle(element).display);
  return isInline && parent ? blockAround(parent) : element;
}

function rangeOver(from: Word, to: Word): Range {
  const range = from.node.ownerDocument.createRange();
  range.setStart(from.node, from.start);
  range.setEnd(from.node, from.end);
  if (range.comparePoint(to.node, to.start) < 0) range.setStart(to.node, to.start);
  else range.setEnd(to.node, to.end);
  return range;
}

export const holderOf = ({ node }: Word) => parentOf(node) ?? document.body;

export const boxOf = (word: Word) => viewportBox(holderOf(word), rangeOver(word, word));

/** One box for each line. A range has one for every element and every text node in it. */
function linesOf(range: Range, holder: Element): Box[] {
  const lines: DOMRect[] = [];
  for (const rect of range.getClientRects()) {
    const line = lines.at(-1);
    const middle = rect.y + rect.height / 2;
    if (line && middle > line.top && middle < line.bottom) {
      const left = Math.min(line.left, rect.left);
      line.width = Math.max(line.right, rect.right) - left;
      line.x = left;
    } else if (rect.width) {
      lines.push(DOMRect.fromRect(rect));
    }
  }
  return lines.map((line) => viewportBox(holder, { getBoundingClientRect: () => line } as Range));
}

export function markedWords(): MarkedWords | undefined {
  const marked = marking.peek() as MarkedWords | undefined;
  // The page may have rewritten its text since.
  const stands = ({ node, end }: Word) => node.isConnected && end <= node.length;
  return marked?.from && stands(marked.from) && stands(marked.to) ? marked : undefined;
}

/** Marks the words from one to another. No range leads out of a field, a frame or a shadow root, so that does nothing. */
export function markWords(from: Word, to: Word = from): void {
  const { field } = from;
  if (field !== to.field || from.node.getRootNode() !== to.node.getRootNode()) return;
  const range = rangeOver(from, to);
  const marked: MarkedWords = {
    from,
    to,
    text: tidy(`${range}`),
    boxes() {
      if (field) textNodeOf(field);
      return linesOf(range, holderOf(from));
    },
    target: () => (field ? fieldTarget(field, range.startOffset, range.endOffset) : rangeTarget(range)),
  };
  marking.value = marked;
}
