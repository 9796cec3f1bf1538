import { INPUT_EVENTS } from "./event-types.ts";

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  event.preventDefault();
}

/**
 * A copy of an event that stays inside the shadow root. It is a plain `Event` that reads the original's fields, because
 * the other classes make bad copies: Firefox lets every `KeyboardEvent` out of a shadow root, and a click that is a
 * `MouseEvent` follows a link or ticks a box a second time. WebKit acts on any click, so the copy is cancelled from the
 * start, and to cancel it again cancels the original.
 */
function uncomposedCopy(event: Event): Event {
  const copy = new Event(event.type, { bubbles: event.bubbles, cancelable: true });
  copy.preventDefault();
  copy.preventDefault = () => event.preventDefault();
  for (const name in event) {
    if (!(name in copy) || name === "defaultPrevented")
      Object.defineProperty(copy, name, { get: () => event[name as keyof Event] });
  }
  return copy;
}

/**
 * Keeps the page from hearing of what happens in the overlay: its shortcuts, focus traps and outside-click handlers
 * would all react. The page may listen in the capture phase, so an event has to be stopped on the window, before it
 * gets to us either. Its target is then given a copy that cannot leave the shadow root. The original still does
 * what it does by default, such as typing a letter.
 */
export function shield(host: Element, signal: AbortSignal, intercept: (event: Event, ours: boolean) => void): void {
  let pageIsPressed = false;
  function guard(event: Event) {
    const { type, relatedTarget, buttons } = event as MouseEvent;
    const path = event.composedPath();
    const ours = path.includes(host);
    intercept(event, ours);
    if (event.cancelBubble) return;
    if (type === "pointerdown") pageIsPressed = !ours;
    // A drag that began on the page stays the page's when it crosses a pin, up to its pointerup and mouseup.
    if (pageIsPressed && (buttons || type.endsWith("up"))) return;
    const losesFocusToOverlay = relatedTarget === host && ["blur", "focusout"].includes(type);
    if (ours || losesFocusToOverlay) event.stopImmediatePropagation();
    const [target] = path;
    // A copy given to the host itself would come back here.
    if (ours && target !== host) target?.dispatchEvent(uncomposedCopy(event));
  }

  // If the page did not hear a key go down, it must not hear that key repeat or come up. The focus may be back on the
  // page by then, as when Ctrl+Enter closes the composer.
  const hiddenKeys: Record<string, boolean> = {};
  function onEvent(event: Event) {
    const { type, code, key, repeat } = event as KeyboardEvent;
    if (type !== "keyup") guard(event);
    if (type === "keydown" && !repeat) {
      // The overlay shows distances until Alt comes up, and has to hear of that.
      hiddenKeys[code] = event.cancelBubble && key !== "Alt";
    } else if (hiddenKeys[code] && !event.cancelBubble) {
      event.stopImmediatePropagation();
      if (repeat) event.preventDefault();
    }
  }
  for (const type of INPUT_EVENTS) addEventListener(type, onEvent, { capture: true, signal });
}
