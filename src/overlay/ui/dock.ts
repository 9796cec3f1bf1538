import { computed, effect } from "@preact/signals";
import { holdsGate } from "../../review/filters.ts";
import { picking } from "../pick/state.ts";
import { comments } from "../state/comments.ts";
import { shell } from "../state/session.ts";
import { dockPlace, placeDock, side } from "../state/view.ts";

const DRAG_FROM_PX = 8;

const openCount = computed(() => comments.value?.filter(holdsGate).length ?? 0);

/** Lets the dock be dragged to any corner. */
function followDrags(dock: HTMLElement) {
  let from: PointerEvent | undefined;
  dock.onpointerdown = (event) => (from = event);
  dock.onpointermove = dock.onpointerleave = ({ clientX, clientY, buttons, pointerId }) => {
    if (!from || !buttons) return;
    const [x, y] = [clientX - from.clientX, clientY - from.clientY];
    if (!dock.style.translate && Math.hypot(x, y) < DRAG_FROM_PX) return;
    // This also takes the click away from the button that was pressed.
    dock.setPointerCapture(pointerId);
    dock.style.translate = `${x}px ${y}px`;
  };
  dock.onpointerup = dock.onpointercancel = ({ clientX, clientY }) => {
    if (dock.style.translate) placeDock({ left: clientX < innerWidth / 2, top: clientY < innerHeight / 2 });
    dock.style.translate = "";
    from = undefined;
  };
}

/** Makes the launcher's dock show the app's state. Returns its clean-up. */
export function adoptDock(): () => void {
  const { dock } = shell;
  const [pick, panel] = dock.children as unknown as [HTMLElement, HTMLElement];
  followDrags(dock);
  return effect(() => {
    dock.className = `dock ${dockPlace.value}`;
    pick.ariaPressed = `${!!picking.value}`;
    panel.ariaExpanded = `${!!side.value}`;
    panel.dataset.count = `${openCount.value || ""}`;
    panel.title = `${openCount.value} open`;
  });
}
