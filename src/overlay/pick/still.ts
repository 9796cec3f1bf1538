import { HOVER_MARK } from "../../capture/rules/matching.ts";
import { LEAVE_EVENTS, MOVE_EVENTS } from "../launcher/event-types.ts";
import { hovered, keepHoverStyles } from "./hover.ts";

interface Hold {
  /** The elements that were under the pointer when the hold began, outermost first. */
  chain: Element[];
  /** The last event of each type that would have told one of those elements that the pointer left it. */
  missed: Map<string, { target: Element; event: Event }>;
  restoreStyles: (() => void) | undefined;
}

let hold: Hold | undefined;

/** Hides the pointer's movements from the page, so that a tooltip or a menu stays as it is until `releasePage`. */
export function holdPage(withHoverStyles: boolean): void {
  if (hold) return;
  const chain = hovered();
  hold = { chain, missed: new Map(), restoreStyles: withHoverStyles ? keepHoverStyles(chain) : undefined };
}

/** Lets what is now under the pointer look hovered too, as it does in any other pick and will in a replay. */
export function holdHoverHere(): void {
  if (!hold?.restoreStyles) return;
  for (const element of hovered()) {
    element.setAttribute(HOVER_MARK, "");
    hold.chain.push(element);
  }
}

export function hideMovement(event: Event): void {
  if (!hold || !MOVE_EVENTS.includes(event.type)) return;
  event.stopImmediatePropagation();
  const target = event.composedPath()[0] as Element;
  const depth = hold.chain.indexOf(target);
  if (depth >= 0 && LEAVE_EVENTS.includes(event.type)) hold.missed.set(`${event.type} ${depth}`, { target, event });
}

export function releasePage(): void {
  if (!hold) return;
  const { missed, restoreStyles } = hold;
  hold = undefined;
  restoreStyles?.();
  // The page learns now that the pointer left, or its tooltip would never close.
  for (const { target, event } of missed.values()) {
    if (!target.matches(":hover")) target.dispatchEvent(new PointerEvent(event.type, event));
  }
}
