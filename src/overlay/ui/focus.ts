import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { innerRoot } from "../../anchor/tree.ts";
import { shell } from "../state/shell.ts";

/** What had the focus when the overlay took it. The page was not told that it lost it. */
let borrowedFrom: HTMLElement | undefined;

/** The element of the page that has the focus, however deep in shadow roots and frames. */
export function pageFocus(root: Document | ShadowRoot = document): HTMLElement | undefined {
  const element = root.activeElement as HTMLElement | null;
  if (!element || element === shell.root.host || element.localName === "body") return undefined;
  const inner = innerRoot(element);
  return (inner && pageFocus(inner)) || element;
}

export function returnFocus(): void {
  borrowedFrom?.focus({ preventScroll: true });
  borrowedFrom = undefined;
}

/** Moves the focus into a view while it shows, to the part marked `data-focus` if there is one, and then back. */
export function useFocus(ref: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const view = ref.current as HTMLElement;
    const opener = shell.root.activeElement as HTMLElement | null;
    if (!opener) borrowedFrom = pageFocus();
    (view.querySelector<HTMLElement>("[data-focus]") ?? view).focus({ preventScroll: true });
    return () => {
      const focused = shell.root.activeElement ?? pageFocus();
      if (focused && !view.contains(focused)) return;
      if (opener?.isConnected) opener.focus({ preventScroll: true });
      else returnFocus();
    };
  }, [ref]);
}

export function keepTabInside(event: KeyboardEvent): void {
  const view = event.currentTarget as HTMLElement;
  const stops = [...view.querySelectorAll<HTMLElement>(":enabled,[href],[tabindex]")];
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1) && event.target !== view) return;
  event.preventDefault();
  stops[0]?.focus();
}
