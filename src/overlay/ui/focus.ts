import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { innerRoot } from "../../anchor/tree.ts";
import { swallow } from "../launcher/shield.ts";
import { shell } from "../state/shell.ts";
import { closeViews, clusterIds, side, threadId } from "../state/view.ts";

/** What had the focus when the overlay took it. The page was not told that it lost it. */
let borrowedFrom: HTMLElement | undefined;

/** The element of the page that has the focus, however deep in shadow roots and frames. */
export function pageFocus(root: Document | ShadowRoot = document): HTMLElement | undefined {
  const element = root.activeElement as HTMLElement | null;
  if (!element || element === shell.root.host || element.localName === "body") return undefined;
  const inner = innerRoot(element);
  return (inner && pageFocus(inner)) || element;
}

export const isInField = () => !!pageFocus()?.matches(":read-write");

/** What last had the focus in the overlay, unless the page has been given it since. */
let lastFocused: Element | undefined;

export function returnFocus(): void {
  lastFocused = undefined;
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
      // While another card is open, `keepFocus` takes it there.
      else if (shell.root.querySelectorAll(".card").length < 2) returnFocus();
    };
  }, [ref]);
}

export const focusComposer = () =>
  shell.root.querySelector<HTMLElement>(".composer textarea")?.focus({ preventScroll: true });

const topCard = () => [...shell.root.querySelectorAll<HTMLElement>(".card")].at(-1);

export function noteFocus({ target }: Event): void {
  lastFocused = target as Element;
}

/** A control that is removed or disabled leaves the focus on the page's body, where the app would get the next key. */
export function keepFocus(): void {
  if (!lastFocused || (lastFocused.isConnected && !lastFocused.closest(":disabled,[inert]"))) return;
  lastFocused = undefined;
  // The focus may be on its way to another control, whose arrival has removed the last one.
  if (shell.root.activeElement?.matches(":not(:disabled,[inert] *)")) return;
  const card = topCard();
  if (!pageFocus()) (card?.querySelector<HTMLElement>("textarea[data-focus]") ?? card)?.focus({ preventScroll: true });
}

/** Gives Escape to the topmost card, wherever the focus is. The app would close its own dialog, with all that is in it. */
export function takeEscape(event: KeyboardEvent): void {
  if (event.type !== "keydown" || event.key !== "Escape" || event.isComposing || event.cancelBubble) return;
  const card = topCard();
  const isInCard = shell.root.activeElement?.closest(".card");
  // A view is open for the reviewer while its code still loads.
  if (isInCard || !(card || threadId.peek() || side.peek() || clusterIds.peek())) return;
  swallow(event);
  if (card) card.dispatchEvent(Object.assign(new Event("keydown"), { key: "Escape" }));
  else closeViews();
}

export function keepTabInside(event: KeyboardEvent): void {
  const view = event.currentTarget as HTMLElement;
  const stops = [...view.querySelectorAll<HTMLElement>(":enabled,[href],[tabindex]")];
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1) && event.target !== view) return;
  event.preventDefault();
  stops[0]?.focus();
}
