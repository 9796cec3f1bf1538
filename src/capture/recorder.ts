import { isMarkedPrivate } from "../anchor/marked-private.ts";
import { onUnmount } from "../anchor/on-unmount.ts";
import { selectorOf } from "../anchor/selector.ts";
import { pushBounded } from "../mock/bounded.ts";
import type { SentRequest } from "../mock/requests.ts";
import { tapRequests } from "../mock/tap.ts";
import { type Surroundings, surroundingsOf } from "./surroundings.ts";
import { keepTypedTokens } from "./typed-tokens.ts";

/** Something that the reviewer did, with a copy of those facts about its element that the page may change later. */
export interface RecordedAct {
  event: Event;
  url: string;
  element: Element;
  selector: string;
  around: Surroundings;
  secret: boolean;
  /** The start of the element's text, or false if some of that is private. */
  text: string | false;
  value: string | boolean;
  /** What the pointer crossed on its way here. */
  hovered: Element[];
}

/** Raw material for a comment's context. It stays in memory: scrubbing and sifting wait until there is a comment. */
export interface Recorder {
  /** The arguments of each error. */
  errors: unknown[][];
  sent: SentRequest[];
  acts: RecordedAct[];
  hovered: Element[];
  /** The launcher has this code already, so the rest of the overlay borrows it. */
  surroundingsOf: typeof surroundingsOf;
}

const MAX_ERRORS = 30;
const MAX_ACTS = 80;
const MAX_HOVERED = 30;
const MAX_TEXT_CHARS = 999;
const EVENT_TYPES = ["pointerdown", "pointercancel", "pointerover", "click", "keydown", "input", "load"];
/** Without Control or Command, any other key only types, and what was typed is recorded as input. */
const COMMAND_KEYS = ["Enter", "End", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

function isWorthRecording(event: Event): boolean {
  const { isTrusted, detail: clickCount, key, ctrlKey, metaKey } = event as KeyboardEvent;
  // A pointer's click was recorded when it went down, since menus open then and swallow the rest.
  if (!isTrusted || clickCount) return false;
  return !key || ctrlKey || metaKey || COMMAND_KEYS.includes(key);
}

export function startRecorder(isOurs: (url: string) => boolean, signal?: AbortSignal): Recorder {
  const tap = tapRequests();
  const options = { capture: true, passive: true, signal };
  const { error } = console;
  const logError = (args: unknown[]) => pushBounded(recorder.errors, args, MAX_ERRORS);
  const watched = (...args: unknown[]) => {
    logError(args);
    error.apply(console, args);
  };
  const recorder: Recorder = {
    errors: [],
    sent: tap.sent,
    acts: [],
    hovered: [],
    surroundingsOf,
  };

  function record(event: Event) {
    const { type } = event;
    const target = event.composedPath()[0] as HTMLInputElement & HTMLIFrameElement;
    if (type === "load") {
      if (target.contentDocument) listen(target.contentDocument);
      return;
    }
    if (type === "pointerover") {
      pushBounded(recorder.hovered, target, MAX_HOVERED);
      return;
    }
    if (!isWorthRecording(event)) return;
    const element = type === "input" ? target : (target.closest("a,button,summary") ?? target);
    const last = recorder.acts.at(-1);
    const typedBefore = type === "input" && last?.event.type === type && last.element === element;
    if (typedBefore) recorder.acts.pop();
    const holdsPrivateText = element.querySelector("[data-maple-private],textarea");
    // A press on a label is one on its control.
    const control = element.closest("label")?.control ?? element;
    const act: RecordedAct = {
      ...(typedBefore ? last : { url: location.href, selector: selectorOf(element), around: surroundingsOf(control) }),
      event,
      element,
      secret: isMarkedPrivate(element),
      text: holdsPrivateText ? false : element.textContent.slice(0, MAX_TEXT_CHARS),
      value: target.matches("[type=checkbox],[type=radio]") ? target.checked : target.value,
      hovered: recorder.hovered.splice(0),
    };
    pushBounded(recorder.acts, act, MAX_ACTS);
  }

  // This listens on the document, because the overlay stops its own events, and those of picking, at the window.
  function listen(page: Document) {
    for (const type of EVENT_TYPES) page.addEventListener(type, record, options);
  }

  function recordUncaught(event: ErrorEvent) {
    if (event.message) logError([event.error ?? event.message]);
  }

  tap.ours = isOurs;
  console.error = watched;
  onUnmount(signal, () => {
    if (console.error === watched) console.error = error;
  });
  listen(document);
  addEventListener("pagehide", keepTypedTokens, options);
  addEventListener("error", recordUncaught, options);
  addEventListener("unhandledrejection", (event) => logError([event.reason]), options);
  return recorder;
}
