import { computed, effect } from "@preact/signals";
import { holdsGate } from "../../review/filters.ts";
import { picking } from "../pick/state.ts";
import { layouts } from "../pins/places.ts";
import { comments } from "../state/comments.ts";
import { shell } from "../state/shell.ts";
import { dockPlace, placeDock, side } from "../state/view.ts";

const DRAG_FROM_PX = 8;

const openCount = computed(() => comments.value?.filter(holdsGate).length ?? 0);

/** Lets the dock be dragged to any corner. */
function followDrags(dock: HTMLElement) {
  let from: PointerEvent | undefined;
  function press(event: PointerEvent) {
    from = event;
  }
  function move({ clientX, clientY, buttons, pointerId }: PointerEvent) {
    if (!from || !buttons) return;
    const x = clientX - from.clientX;
    const y = clientY - from.clientY;
    if (!dock.style.translate && Math.hypot(x, y) < DRAG_FROM_PX) return;
    // This also takes the click away from the button that was pressed.
    dock.setPointerCapture(pointerId);
    dock.style.translate = `${x}px ${y}px`;
  }
  function release({ clientX, clientY }: PointerEvent) {
    if (dock.style.translate) placeDock({ left: clientX < innerWidth / 2, top: clientY < innerHeight / 2 });
    dock.style.translate = "";
    from = undefined;
  }
  dock.onpointerdown = press;
  dock.onpointermove = move;
  dock.onpointerleave = move;
  dock.onpointerup = release;
  dock.onpointercancel = release;
}

/**
 * The overlay inherits the page's `zoom`, which would multiply every position that it measures. Where a browser does not
 * report the zoom, its measurements are divided by it already.
 */
function undoZoom(section: HTMLElement) {
  // The overlay may have moved into a dialog that is zoomed otherwise.
  layouts.value;
  section.style.zoom = `${1 / (shell.root.host.currentCSSZoom ?? 1)}`;
}

/** Makes the launcher's dock show the app's state. Returns its clean-up. */
export function adoptDock(): () => void {
  const { dock } = shell;
  const pick = dock.firstElementChild as HTMLElement;
  const panel = dock.lastElementChild as HTMLElement;
  followDrags(dock);
  const stopUndoingZoom = effect(() => undoZoom(dock.parentElement as HTMLElement));
  const stopShowing = effect(() => {
    dock.className = `dock ${dockPlace.value}`;
    pick.ariaPressed = picking.value ? "true" : "false";
    panel.ariaExpanded = side.value ? "true" : "false";
    panel.dataset.count = openCount.value > 0 ? String(openCount.value) : "";
    panel.title = `${openCount.value} open`;
  });
  return () => {
    stopUndoingZoom();
    stopShowing();
  };
}
