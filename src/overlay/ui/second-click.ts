import { swallow } from "../launcher/shield.ts";
import { shell } from "../state/shell.ts";

/** For a button that goes away at its first click. The second of a double click would press whatever takes its place. */
export function ignoreSecondClick(): void {
  const once = { capture: true, once: true };
  function onNextPress(press: Event) {
    if ((press as MouseEvent).detail < 2) return;
    swallow(press);
    shell.root.addEventListener("click", swallow, once);
  }
  shell.root.addEventListener("mousedown", onNextPress, once);
}
