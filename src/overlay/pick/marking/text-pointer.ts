import { isPrivate } from "../../../anchor/private.ts";
import { notify } from "../../state/view.ts";
import { axisDistance, JITTER_PX, type Point } from "../geometry.ts";
import { elementUnder, pointOf } from "../hit.ts";
import { type ActivePick, marking } from "../state.ts";
import { blockAround, boxOf, markedWords, markWords, type Word, wordsIn } from "./words.ts";

/** A click this far from a word still means it. */
const REACH_PX = 12;
/** A word on the pointer's own line is meant sooner than one that is nearer, but above or below. */
const OTHER_LINE_WEIGHT = 20;
/** A finger that rests for longer is making the browser's own selection. */
const LONG_PRESS_MS = 450;

let press: { point: Point; atMs: number; word: Word | undefined } | undefined;
let hoveredAt: Point | undefined;

/** The word nearest to the pointer in the text that it is over, and whether it is on that word. */
function wordAt(event: PointerEvent, { untouchable }: ActivePick) {
  const element = elementUnder(event, untouchable);
  const point = pointOf(event);
  let nearest = { word: undefined as Word | undefined, distance: Number.POSITIVE_INFINITY, isOnIt: false };
  for (const word of element ? wordsIn(blockAround(element)) : []) {
    const { x, y, width, height } = boxOf(word);
    const across = Math.max(x - point.x, 0, point.x - x - width);
    const down = Math.max(y - point.y, 0, point.y - y - height);
    const distance = across + down * OTHER_LINE_WEIGHT;
    if (width && distance < nearest.distance) nearest = { word, distance, isOnIt: Math.max(across, down) < REACH_PX };
  }
  return { ...nearest, element };
}

/** A finger that drags is scrolling, so it taps the first word and then the last. A third tap begins again. */
function tap(word: Word) {
  const marked = markedWords();
  getSelection()?.removeAllRanges();
  markWords(word);
  if (marked && marked.from === marked.to) markWords(marked.from, word);
}

function release(event: PointerEvent, picking: ActivePick) {
  if (!press) return;
  const { word, isOnIt, element } = wordAt(event, picking);
  const { point, atMs, word: first } = press;
  press = undefined;
  const isDrag = axisDistance(point, pointOf(event)) > REACH_PX;
  if (!isDrag && !(word && isOnIt)) {
    if (element && isPrivate(element)) notify("These words are private. Choose Element to comment on it as a whole.");
  } else if (event.pointerType === "touch") {
    if (word && event.timeStamp - atMs < LONG_PRESS_MS) tap(word);
  } else {
    if (word) markWords(first ?? word, word);
    const marked = markedWords();
    if (marked) picking.finish(marked.target());
  }
}

function move(event: PointerEvent, picking: ActivePick) {
  const point = pointOf(event);
  // A hand that rests on the mouse must not undo what the keys have marked.
  if (hoveredAt && axisDistance(hoveredAt, point) <= JITTER_PX) return;
  hoveredAt = point;
  if (!event.buttons) press = undefined;
  const { word, isOnIt } = wordAt(event, picking);
  if (press) {
    press.word ??= word;
    if (press.word && word) markWords(press.word, word);
  } else if (word && isOnIt) {
    markWords(word);
  } else {
    marking.value = undefined;
  }
}

/** A click picks a word, and a drag the words from one to another. */
export function pointAtWords(event: PointerEvent, picking: ActivePick): void {
  const { type, button, pointerType, timeStamp } = event;
  if (type === "pointerdown" && !button) {
    press = { point: pointOf(event), atMs: timeStamp, word: wordAt(event, picking).word };
  } else if (type === "pointerup" && !button) {
    release(event, picking);
  } else if (type === "pointermove" && pointerType !== "touch") {
    move(event, picking);
  }
}
