const INPUT =
  "keydown keyup keypress beforeinput input paste copy cut click dblclick auxclick contextmenu focus focusin blur focusout wheel touchstart touchmove touchend dragstart dragenter dragover drop pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave";

export const EVENT_TYPES = INPUT.split(" ");

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  event.preventDefault();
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
    // A drag that began on the page stays the page's when it crosses a pin.
    if (pageIsPressed && (buttons || /up/.test(type))) return;
    if (ours || (relatedTarget === host && /blur|focusout/.test(type))) event.stopImmediatePropagation();
    // A copy given to the host itself would come back here.
    if (!ours || path[0] === host) return;
    // A copied click that was a MouseEvent would follow a link or tick a box a second time.
    const Copy = type === "click" ? Event : (event.constructor as typeof Event);
    const init = new Proxy(event, { get: (_, key) => key !== "composed" && event[key as keyof Event] });
    if (!path[0]?.dispatchEvent(new Copy(type, init))) event.preventDefault();
  }

  // A key's release and repeats go where its press went, though the focus may have moved: Ctrl+Enter closes the composer.
  const keptKeys: Record<string, boolean> = {};
  function onEvent(event: Event) {
    const { type, code, repeat } = event as KeyboardEvent;
    if (type !== "keyup") guard(event);
    if (type === "keydown" && !repeat) keptKeys[code] = event.cancelBubble;
    else if (keptKeys[code] && !event.cancelBubble) repeat ? swallow(event) : event.stopImmediatePropagation();
  }
  for (const type of EVENT_TYPES) addEventListener(type, onEvent, { capture: true, signal });
}
