import { isPrivate } from "../anchor/private.ts";
import { selectorOf } from "../anchor/selector.ts";
import { remember, type Sent, tapRequests } from "../mock/tap.ts";

/** Something that the reviewer did, with whatever the page may change about its element afterwards. */
export interface Act {
  event: Event;
  url: string;
  element: Element;
  selector: string;
  secret: boolean;
  /** False if some of it is private. */
  text: string | false;
  value: string | boolean;
  /** What the pointer crossed on its way here. */
  hovered: Element[];
}

/** Raw material for a comment's context. It stays in memory: scrubbing and sifting wait until there is a comment. */
export interface Recorder {
  /** The arguments of each error. */
  errors: unknown[][];
  sent: Sent[];
  acts: Act[];
  hovered: Element[];
  stop(): void;
}

const MAX_ERRORS = 30;
const MAX_ACTS = 80;
const MAX_HOVERED = 30;

export function startRecorder(isOurs: (url: string) => boolean): Recorder {
  const tap = tapRequests();
  const stopped = new AbortController();
  const options = { capture: true, passive: true, signal: stopped.signal };
  const { error } = console;
  const logError = (args: unknown[]) => remember(recorder.errors, args, MAX_ERRORS);
  const watched = (...args: unknown[]) => {
    logError(args);
    error.apply(console, args);
  };
  const recorder: Recorder = {
    errors: [],
    sent: tap.sent,
    acts: [],
    hovered: [],
    stop() {
      stopped.abort();
      if (console.error === watched) console.error = error;
    },
  };

  function record(event: Event) {
    const { type, key, ctrlKey, metaKey, detail } = event as KeyboardEvent;
    const target = event.composedPath()[0] as HTMLInputElement & HTMLIFrameElement;
    if (type === "load") return target.contentDocument && listen(target.contentDocument);
    if (type === "pointerover") return remember(recorder.hovered, target, MAX_HOVERED);
    // A pointer's click was recorded when it went down, since menus open then and swallow the rest.
    if (!event.isTrusted || detail || (key && !ctrlKey && !metaKey && !/^(En|Es|Ar)/.test(key))) return;
    const element = (type !== "input" && target.closest("a,button,summary")) || target;
    const last = recorder.acts.at(-1);
    const typedBefore = type === "input" && last?.event.type === type && last.element === element;
    if (typedBefore) recorder.acts.pop();
    const act = {
      event,
      url: location.href,
      element,
      selector: typedBefore ? last.selector : selectorOf(element),
      secret: isPrivate(element),
      text: !element.querySelector("[data-maple-private],textarea") && element.textContent.slice(0, 999),
      value: /^(checkbox|radio)/.test(target.type) ? target.checked : target.value,
      hovered: recorder.hovered.splice(0),
    };
    remember(recorder.acts, act, MAX_ACTS);
  }

  // On the document, because the overlay stops its own events, and those of picking, at the window.
  function listen(page: Document) {
    for (const type of "pointerdown pointercancel pointerover click keydown input load".split(" ")) {
      page.addEventListener(type, record, options);
    }
  }

  tap.ours = isOurs;
  console.error = watched;
  listen(document);
  addEventListener("error", (event) => event.message && logError([event.error ?? event.message]), options);
  addEventListener("unhandledrejection", (event) => logError([event.reason]), options);
  return recorder;
}
