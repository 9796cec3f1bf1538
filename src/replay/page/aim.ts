import { pageOf } from "../../anchor/page.ts";

/** The events by which a press, a key or typed text reaches the app. */
const INPUT_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "keydown", "beforeinput"];
const OPENING_EVENTS = ["pointerdown", "keydown", "beforeinput"];
const MODIFIER_KEYS = ["Control", "Meta", "Shift", "Alt"];

interface Aim {
  element: Element;
  /** Whether the element still stands for the same record. */
  isSame(): boolean;
  missed: boolean;
}

let aim: Aim | undefined;

function withhold(event: Event) {
  if (!event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function check(event: Event) {
  if (!aim || !event.isTrusted) return;
  const { type } = event;
  const opens = OPENING_EVENTS.includes(type);
  const hits = event.composedPath().includes(aim.element);
  // Only the opening event has to hit: a menu that opens on it lies under the pointer for the rest.
  aim.missed ||= (opens && !hits) || (hits && (opens || type === "click") && !aim.isSame());
  if (aim.missed || !hits) return withhold(event);
  // What follows is the browser's own doing, such as the click that Enter causes, or a label's on its control.
  const isLast =
    type === "keydown"
      ? !MODIFIER_KEYS.includes((event as KeyboardEvent).key)
      : ["click", "beforeinput"].includes(type);
  if (isLast) aim = undefined;
}

/** A frame of another origin holds no step's element, so a press that lands in one has missed. */
const isForeignFrame = window !== top && !frameElement;

function listen(view: Window | null) {
  for (const type of INPUT_EVENTS) view?.addEventListener(type, isForeignFrame ? withhold : check, true);
}

// This script runs before the app's, so these listeners come before any of the app's own.
listen(window);

/** Until `endAim`, real input reaches only this element. The page may move between finding it and pressing it. */
export function aimAt(element: Element, isSame: () => boolean): void {
  for (const each of pageOf(document).entries.keys()) {
    if (each.localName === "html") listen(each.ownerDocument.defaultView);
  }
  aim = { element, isSame, missed: false };
}

/** Gives whether the input was withheld, because it would have reached something else. */
export function endAim(): boolean {
  const missed = aim?.missed ?? false;
  aim = undefined;
  return missed;
}
