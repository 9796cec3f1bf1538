import { batch } from "@preact/signals";
import { prepareToDescribe } from "../../anchor/describe.ts";
import { adoptStyles } from "../launcher/adopt-styles.ts";
import { EDIT_EVENTS, INPUT_EVENTS, POINTING_EVENTS } from "../launcher/event-types.ts";
import { swallow } from "../launcher/shield.ts";
import { compose, contextAt, painted } from "../state/compose.ts";
import { closeComposer } from "../state/drafts.ts";
import { shell } from "../state/shell.ts";
import { announce, isNarrow, openThread, placeDock, side } from "../state/view.ts";
import { pageFocus } from "../ui/focus.ts";
import { startSteppingAside, stopSteppingAside } from "./aside.ts";
import { allElements, framesAmong } from "./elements.ts";
import { override, untouchableAmong } from "./hit.ts";
import { hovered } from "./hover.ts";
import { endInput, takeInput, takeKey, withMarker } from "./input.ts";
import { followPointer } from "./pointer.ts";
import { coverLastPress, dropRestOfPress, dropSecondPress } from "./second-press.ts";
import { takeSelection } from "./selected.ts";
import { type ActivePick, candidate, chooseMode, dragged, picking, pickTaker } from "./state.ts";
import { holdPage, releasePage } from "./still.ts";
import { elementTarget, type PickTarget, rangeTarget } from "./target.ts";

const CROSSHAIR = /* css */ `
:root,
:root * {
  cursor: crosshair !important;
}
`;

let listener: ((event: Event, ours: boolean) => void) | undefined;

/** Of the input that the launcher kept while the app was loading, a click is the pick, and keys count as pressed now. */
function replay(event: Event) {
  event.stopPropagation();
  if (event.type === "keydown") takeInput(event);
  if (event.type !== "pointerup" || event.target === shell.root.host) return;
  dropSecondPress(event, false);
  listener?.(event, false);
}

/** Gives the picker an event before the page gets it. */
export function offerToPicker(event: Event, ours: boolean): void {
  if (event.eventPhase === Event.NONE) replay(event);
  else if (!dropSecondPress(event, ours)) listener?.(event, ours);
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

/** After the shortcut, picking starts on what has the keyboard's focus, or else on what is under the pointer. */
function firstCandidate(): Element | undefined {
  const focused = pageFocus();
  if (focused?.matches(":focus-visible")) return focused;
  return hovered().findLast((element) => element.localName !== "html") ?? focused;
}

/** The field in which some words are selected. Tab selects all that a field holds, so that does not count. */
function fieldWithSelection(): HTMLInputElement | undefined {
  const field = pageFocus() as HTMLInputElement | undefined;
  const selected = (field?.selectionEnd ?? 0) - (field?.selectionStart ?? 0);
  return field && selected && selected < field.value.length ? field : undefined;
}

/** Does while the reviewer aims what would otherwise delay the composer. */
async function workAhead() {
  await prepareToDescribe(shell.signal);
  // Most of the time that a first pick takes goes on compiling code and patterns, so one is made and thrown away.
  await painted();
  if (picking.peek()) elementTarget(candidate.peek() ?? document.body);
  await painted();
  if (picking.peek()) contextAt(document.body);
}

interface PickOptions {
  byShortcut?: boolean;
  /** Takes the pick for the comment that is being written, which then stays open. */
  addTo?(target: PickTarget): void;
}

export function startPicking({ byShortcut = false, addTo }: PickOptions = {}): void {
  const onPick = (target: PickTarget) => (addTo ?? pickTaker.peek() ?? compose)(target);
  picking.peek()?.finish();
  batch(() => {
    if (!addTo) closeComposer();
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
  function restoreCursor() {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== cursor);
  }

  const session: ActivePick = {
    elements,
    untouchable,
    isAdding: !!addTo,
    finish(target) {
      for (const animation of overrides) animation.cancel();
      // Without the sheet the browser works out the whole page's styles again. That is left until the composer has
      // been drawn and the screenshot has begun, which take a frame each.
      if (target) painted().then(painted).then(restoreCursor);
      else restoreCursor();
      stopSteppingAside();
      listener = undefined;
      endInput();
      dropRestOfPress();
      if (sealed.includes(target?.element as HTMLIFrameElement)) coverLastPress();
      batch(() => {
        dragged.value = undefined;
        candidate.value = undefined;
        picking.value = undefined;
        chooseMode("element");
        if (target) onPick(target);
      });
      if (!target) releasePage();
    },
  };

  const onPointer = followPointer(session);
  listener = (event, ours) => {
    const aimsAtPage = !ours || (event.composedPath()[0] as Element).matches(".drag-surface");
    if (event.type.startsWith("key")) takeKey(event as KeyboardEvent);
    // A field of the page may have the focus, and one of the browser's shortcuts would edit it.
    else if (EDIT_EVENTS.includes(event.type)) swallow(event);
    else if (aimsAtPage && POINTING_EVENTS.includes(event.type)) onPointer(event as PointerEvent);
  };
  listenInFrames(frames);
  painted().then(workAhead);
  batch(() => {
    picking.value = session;
    startSteppingAside();
    candidate.value = byShortcut ? firstCandidate() : undefined;
  });
  announce(
    "Choose what to comment on. Tab and the arrow keys move, Enter picks, T marks text, R a region, P takes the page, Escape cancels.",
  );
  const field = fieldWithSelection();
  if (field) withMarker(({ pickFieldSelection }) => pickFieldSelection(field, session));
}
