import { announce } from "../../state/view.ts";
import { type ActivePick, chooseMode, mode, type PickMode } from "../state.ts";
import { moveCandidate } from "./element-keys.ts";
import { takeFirstWords } from "./first-words.ts";
import { markRegion, moveRegion } from "./region-keys.ts";
import { markText, moveWords } from "./text-keys.ts";
import { pointAtWords } from "./text-pointer.ts";

export { pickFieldSelection } from "./field-text.ts";

interface KeysOfMode {
  letter: string;
  instructions: string;
  /** Marks something to begin with, and says what. */
  begin?(picking: ActivePick): string;
  /** Takes Tab or an arrow key, and says what is marked now. */
  move(event: KeyboardEvent, picking: ActivePick): string | undefined;
}

const KEYS: Record<PickMode, KeysOfMode> = {
  element: {
    letter: "e",
    instructions: "Element. Tab and the arrow keys move, and Enter picks.",
    move: moveCandidate,
  },
  text: {
    letter: "t",
    instructions: "Text. The arrow keys move by words, Shift with them selects more, Tab goes on, and Enter picks.",
    begin: markText,
    move: moveWords,
  },
  region: {
    letter: "r",
    instructions: "Region. The arrow keys move it, Shift with them resizes it, Tab goes on, and Enter picks.",
    begin: markRegion,
    move: moveRegion,
  },
};

/** A layout with no Latin letters goes by the key's place. */
const letterOf = ({ key, code }: KeyboardEvent) => (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

function takeKey(event: KeyboardEvent, picking: ActivePick) {
  const letter = letterOf(event);
  const chosen = (Object.keys(KEYS) as PickMode[]).find((name) => KEYS[name].letter === letter);
  if (takeFirstWords(event, picking, !!chosen)) return;
  if (chosen) {
    chooseMode(chosen);
    announce(`${KEYS[chosen].instructions} ${KEYS[chosen].begin?.(picking) ?? ""}`);
  } else if (letter === "p") {
    picking.finish({ anchor: {} });
  } else if (event.key === "Tab" || event.key.startsWith("Arrow")) {
    const marked = KEYS[mode.peek()].move(event, picking);
    if (marked) announce(marked);
  }
}

/** Takes a key in any mode, or the pointer in text mode. */
export function mark(event: Event, picking: ActivePick): void {
  if (event.type === "keydown") takeKey(event as KeyboardEvent, picking);
  else if (mode.peek() === "text") pointAtWords(event as PointerEvent, picking);
}
