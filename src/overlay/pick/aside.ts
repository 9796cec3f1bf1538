import { signal } from "@preact/signals";
import { isWithin } from "../../anchor/marked-private.ts";
import { shell } from "../state/shell.ts";
import { dockIs } from "../state/view.ts";
import { topAt } from "./hit.ts";

/** The bar and the dock take up about this much of the screen's height. */
const COVERED_PX = 160;

/** Whether the bar is at the other end of the screen, with the dock and the notices put away. */
export const aside = signal(false);

/** Whether this has been scrolled so far that no more can come out from under the bar. */
const isAtEnd = ({ scrollTop, scrollHeight, clientHeight }: Element) =>
  scrollTop > COVERED_PX / 2 && scrollHeight - scrollTop - clientHeight < COVERED_PX / 2;

const isPinned = (element: Element) =>
  element.clientHeight < innerHeight / 2 && getComputedStyle(element).position === "fixed";

/** Steps aside for what cannot be scrolled clear: the end of the page, or a toast or a button under the dock. */
function stepAside(): void {
  const { x, y, width, height } = shell.dock.getBoundingClientRect();
  const under = topAt(document, { x: x + width / 2, y: y + height / 2 }) ?? null;
  aside.value = isWithin(under, (element) => isPinned(element) || (!dockIs("top") && isAtEnd(element)));
}

/** Keeps the bar out of the way until `stopSteppingAside`. */
export function startSteppingAside(): void {
  stepAside();
  addEventListener("scroll", stepAside, true);
}

export function stopSteppingAside(): void {
  removeEventListener("scroll", stepAside, true);
}

/** Once the reviewer has moved the bar, it stays there. */
export function moveBar(): void {
  stopSteppingAside();
  aside.value = !aside.peek();
}
