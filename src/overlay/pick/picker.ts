import { batch } from "@preact/signals";
import { adoptStyles } from "../launcher/adopt-styles.ts";
import { CLICK_EVENTS, INPUT_EVENTS, POINTING_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";
import { compose } from "../state/compose.ts";
import { closeComposer } from "../state/drafts.ts";
import { shell } from "../state/shell.ts";
import { announce, isNarrow, openThread, placeDock, side } from "../state/view.ts";
import { pageFocus } from "../ui/focus.ts";
import { allElements, framesAmong } from "./elements.ts";
import { override, untouchableAmong } from "./hit.ts";
import { hovered } from "./hover.ts";
import { followKeys } from "./keys.ts";
import { followPointer } from "./pointer.ts";
import { dropSecondPress } from "./second-press.ts";
import { takeSelection } from "./selected.ts";
import { type ActivePick, candidate, dragged, mode, picking, pickTaker } from "./state.ts";
import { holdPage, releasePage } from "./still.ts";
import { type PickTarget, rangeTarget } from "./target.ts";

/** A pick ends at pointerup, but the browser goes on to send these, and the app must not get them either. */
const GESTURE_TAIL_EVENTS = ["mouseup", "touchend", ...CLICK_EVENTS];
const GESTURE_TAIL_MS = 100;

const CROSSHAIR = /* css */ `
:root,
:root * {
  cursor: crosshair !important;
}
`;

let listener: ((event: Event, ours: boolean) => void) | undefined;

/** Gives the picker an event before the page gets it. */
export function offerToPicker(event: Event, ours: boolean): void {
  if (!dropSecondPress(event, ours || picking.peek() !== undefined)) listener?.(event, ours);
}

const offerFromFrame = (event: Event) => offerToPicker(event, false);

/**
 * The listeners stay on after the pick, to catch the second click of a double click. They do not pile up, because a
 * browser ignores a listener that it already has.
 */
function listenInFrames(frames: HTMLIFrameElement[]) {
  const options = { capture: true, signal: shell.signal };
  for (const frame of frames) {
    const view = frame.contentDocument?.defaultView;
    for (const type of INPUT_EVENTS) view?.addEventListener(type, offerFromFrame, options);
  }
}

function swallowGestureTail() {
  const tail = (event: Event, ours: boolean) => {
    if (event.type === "pointerdown") listener = undefined;
    else if (!ours && GESTURE_TAIL_EVENTS.includes(event.type)) swallow(event);
  };
  listener = tail;
  setTimeout(() => {
    if (listener === tail) listener = undefined;
  }, GESTURE_TAIL_MS);
}

/** After the shortcut, picking starts on what has the keyboard's focus, or else on what is under the pointer. */
function firstCandidate(): Element | undefined {
  const focused = pageFocus();
  if (focused?.matches(":focus-visible")) return focused;
  return hovered().findLast((element) => element.localName !== "html") ?? focused;
}

const onPick = (target: PickTarget) => (pickTaker.peek() ?? compose)(target);

export function startPicking({ byShortcut = false } = {}): void {
  picking.peek()?.finish();
  batch(() => {
    closeComposer();
    openThread(undefined);
    placeDock({ away: false });
    if (isNarrow()) side.value = undefined;
  });
  shell.raise();
  holdPage(byShortcut);
  const range = takeSelection();
  if (range) {
    onPick(rangeTarget(range));
    return;
  }

  const elements = allElements();
  const frames = framesAmong(elements);
  // Another origin's frame would keep the pointer's events to itself.
  const sealed = frames.filter((frame) => !frame.contentDocument);
  const untouchable = [...untouchableAmong(elements), ...sealed];
  const overrides = sealed.map((frame) => override(frame, { pointerEvents: "none" }));
  const cursor = adoptStyles(document, CROSSHAIR);

  const session: ActivePick = {
    elements,
    untouchable,
    finish(target) {
      for (const animation of overrides) animation.cancel();
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== cursor);
      swallowGestureTail();
      batch(() => {
        dragged.value = undefined;
        candidate.value = undefined;
        picking.value = undefined;
        if (target) onPick(target);
      });
      if (!target) releasePage();
    },
  };

  const onPointer = followPointer(session);
  const onKey = followKeys(session);
  listener = (event, ours) => {
    const aimsAtPage = !ours || (event.composedPath()[0] as Element).matches(".drag-surface");
    if (event.type.startsWith("key")) onKey(event as KeyboardEvent);
    else if (aimsAtPage && POINTING_EVENTS.includes(event.type)) onPointer(event as PointerEvent);
  };
  listenInFrames(frames);
  batch(() => {
    picking.value = session;
    mode.value = "element";
    candidate.value = byShortcut ? firstCandidate() : undefined;
  });
  announce("Choose what to comment on. Tab and the arrow keys move, Enter picks, P takes the page, Escape cancels.");
}
