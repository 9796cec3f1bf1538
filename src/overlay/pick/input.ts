import { swallow } from "../launcher/shield.ts";
import { composing, updateDraft } from "../state/drafts.ts";
import { shell } from "../state/shell.ts";
import { notify } from "../state/view.ts";
import { isInField, pageFocus } from "../ui/focus.ts";
import { takeSelection } from "./selected.ts";
import { type ActivePick, candidate, marking, mode, picking } from "./state.ts";
import { elementTarget, rangeTarget } from "./target.ts";

type Marker = typeof import("./marking/index.ts");

const SCROLL_KEYS = ["PageUp", "PageDown", "Home", "End"];
const FUNCTION_KEY = /^F\d/;
/** What a browser gives for a key that an IME has taken. */
const COMPOSITION_KEY_CODE = 229;
const MODIFIER_KEYS = ["Shift", "Control", "Alt", "Meta"];

/** Moving by keys and marking words are loaded when they are first used. */
let marker: Marker | undefined;
/** The input that has come since, which must keep its order. */
let waiting: Event[] | undefined;
let lender: HTMLElement | undefined;

export function endInput(): void {
  waiting = undefined;
  lender?.focus({ preventScroll: true });
  lender = undefined;
}

export function withMarker(use: (marker: Marker) => void): void {
  if (marker) {
    use(marker);
    return;
  }
  const events: Event[] = [];
  waiting = events;
  import("./marking/index.ts").then(
    (loaded) => {
      marker = loaded;
      if (waiting !== events) return;
      waiting = undefined;
      // This may end the pick, and the keys that follow are then the comment's first words.
      use(loaded);
      events.forEach(takeInput);
    },
    () => {
      if (waiting === events) waiting = undefined;
      notify("Maple cannot reach its server. Click an element, or choose Page.");
    },
  );
}

/** Picks what is selected, marked or highlighted. */
export function confirm({ elements, finish }: ActivePick): void {
  const range = takeSelection(elements);
  const marked = marking.peek();
  const element = candidate.peek();
  if (range) finish(rangeTarget(range));
  else if (marked) finish(marked.target());
  else if (mode.peek() === "text") notify("Select some text on the page first.");
  else if (element) finish(elementTarget(element));
}

/** A key that was pressed after the pick, while there was no composer yet, goes where the reviewer meant it to. */
function typeAhead({ key, ctrlKey, altKey, metaKey }: KeyboardEvent) {
  const draft = composing.peek();
  // Windows reports AltGr, which types letters, as Control with Alt.
  if (!draft || draft.moves || metaKey || (ctrlKey && !altKey)) return;
  const letters = [...draft.body];
  if (key === "Backspace") letters.pop();
  else if (key === "Enter") letters.push("\n");
  else if ([...key].length === 1) letters.push(key);
  updateDraft(draft.id, { body: letters.join("") });
}

/** Whether a key is one of the browser's own shortcuts, or scrolls. */
const isForBrowser = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  ctrlKey || metaKey || altKey || [...SCROLL_KEYS, ...MODIFIER_KEYS].includes(key) || FUNCTION_KEY.test(key);

/** Acts on a key, or on the pointer in text mode. */
export function takeInput(event: Event): void {
  const active = picking.peek();
  const { key } = event as KeyboardEvent;
  if (key === "Escape") active?.finish();
  else if (waiting) waiting.push(event);
  else if (!active) key && typeAhead(event as KeyboardEvent);
  else if (key && isForBrowser(event as KeyboardEvent)) return;
  else if ((key === "p" || key === "P") && !isInField()) active.finish({ anchor: {} });
  else if (key === "Enter" || key === " ") confirm(active);
  else withMarker(({ mark }) => mark(event, active));
}

/** Nobody can cancel what an IME or a dead key writes, so the page's field lends its focus until the pick ends. */
function keepFromField({ key, keyCode }: KeyboardEvent) {
  if (keyCode !== COMPOSITION_KEY_CODE && key !== "Dead") return;
  lender ??= pageFocus();
  (shell.dock.firstChild as HTMLElement).focus();
  // Chromium composes at the caret, wherever the focus is.
  lender?.ownerDocument.getSelection()?.removeAllRanges();
}

/** The page keeps the focus throughout a pick, so that a menu that closes on blur stays open. It hears no key. */
export function takeKey(event: KeyboardEvent): void {
  event.stopImmediatePropagation();
  if (event.type !== "keydown") return;
  keepFromField(event);
  if (!isForBrowser(event)) swallow(event);
  takeInput(event);
}
