import { batch } from "@preact/signals";
import { adoptStyles } from "../launcher/dock.ts";
import { EVENT_TYPES, swallow } from "../launcher/shield.ts";
import { compose } from "../state/compose.ts";
import { closeComposer } from "../state/drafts.ts";
import { shell } from "../state/session.ts";
import { announce, isNarrow, openThread, placeDock, side } from "../state/view.ts";
import { pageFocus } from "../ui/focus.ts";
import { allElements, framesAmong, override, untouchableAmong } from "./hit.ts";
import { hovered } from "./hover.ts";
import { followKeys } from "./keys.ts";
import { followPointer } from "./pointer.ts";
import { dropSecondPress } from "./second-press.ts";
import { takeSelection } from "./selected.ts";
import { candidate, dragged, mode, type Picking, picking } from "./state.ts";
import { holdPage, releasePage } from "./still.ts";
import { rangeTarget, type Target } from "./target.ts";

/** The mouseup, touchend and click that follow the pick's pointerup are not the app's either. */
const GESTURE_TAIL_MS = 100;
const CROSSHAIR = ":root,:root *{cursor:crosshair!important}";

let listener: ((event: Event, ours: boolean) => void) | undefined;

/** Gives the picker an event before the page gets it. */
export function offerToPicker(event: Event, ours: boolean): void {
  if (!dropSecondPress(event, ours || picking.peek() !== undefined)) listener?.(event, ours);
}

/** It stays on a frame after the pick, for a second click. Being one function, it is never added twice. */
const offerFromFrame = (event: Event) => offerToPicker(event, false);

interface Options {
  byShortcut?: boolean;
  purpose?: string;
  onPick?(target: Target): void;
}

export function startPicking({ byShortcut = false, purpose, onPick = compose }: Options = {}): void {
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

  const session: Picking = {
    elements,
    untouchable,
    purpose,
    finish(target) {
      for (const animation of overrides) animation.cancel();
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== cursor);
      const tail = (event: Event, ours: boolean) => {
        if (event.type === "pointerdown") listener = undefined;
        else if (!ours && /mouseup|touchend|click/.test(event.type)) swallow(event);
      };
      listener = tail;
      setTimeout(() => {
        if (listener === tail) listener = undefined;
      }, GESTURE_TAIL_MS);
      batch(() => {
        picking.value = candidate.value = dragged.value = undefined;
        if (target) onPick(target);
      });
      if (!target) releasePage();
    },
  };

  const [onPointer, onKey] = [followPointer(session), followKeys(session)];
  listener = (event, ours) => {
    const onGlass = ours && (event.composedPath()[0] as Element).matches(".drag-surface");
    if (event.type.startsWith("key")) onKey(event as KeyboardEvent);
    else if ((!ours || onGlass) && /pointer|mouse|click|touch|menu|drag/.test(event.type)) {
      onPointer(event as PointerEvent);
    }
  };
  for (const frame of frames) {
    for (const type of EVENT_TYPES) {
      const options = { capture: true, signal: shell.signal };
      frame.contentDocument?.defaultView?.addEventListener(type, offerFromFrame, options);
    }
  }
  batch(() => {
    picking.value = session;
    mode.value = "element";
    const [pointed, focused] = [hovered().findLast((element) => element.localName !== "html"), pageFocus()];
    candidate.value = byShortcut ? (focused?.matches(":focus-visible") ? focused : (pointed ?? focused)) : undefined;
  });
  announce("Choose what to comment on. Tab and the arrow keys move, Enter picks, P takes the page, Escape cancels.");
}
