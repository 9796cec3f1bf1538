import { visibleText } from "../../anchor/text.ts";
import { childrenOf, parentOf, viewportBox } from "../../anchor/tree.ts";
import { swallow } from "../launcher/shield.ts";
import { announce } from "../state/view.ts";
import { allElements, isVisible, showsContent } from "./hit.ts";
import { finishWithSelection } from "./pointer.ts";
import { candidate, mode, type Picking } from "./state.ts";
import { elementTarget } from "./target.ts";

const hasBox = (element: Element) => isVisible(element) && viewportBox(element).width > 0;

/** The children that take up room, looking through those that are only wrappers. */
const shownIn = (parent: Element): Element[] =>
  childrenOf(parent).flatMap((child) => (hasBox(child) ? [child] : shownIn(child)));

export function widen(element: Element): Element | undefined {
  const parent = element === document.body ? null : parentOf(element);
  return parent ? (hasBox(parent) ? parent : widen(parent)) : undefined;
}

function step(list: Element[], from: Element | undefined, by: number, fits = (_: Element) => true) {
  const at = from ? list.indexOf(from) : -1;
  const round = [...list.slice(at + 1), ...list.slice(0, at + 1)];
  return (by < 0 ? round.reverse() : round).find((element) => element !== from && fits(element));
}

/** Picks from the keyboard. The page keeps the focus throughout, so a menu that closes on blur stays open. */
export function followKeys(picking: Picking): (event: KeyboardEvent) => void {
  const widenedFrom = new Map<Element | undefined, Element>();

  function move({ key, shiftKey }: KeyboardEvent, from: Element | undefined): Element | undefined {
    if (key === "Tab" || !from) {
      const modal = document.querySelector("dialog:modal");
      const stops = modal ? allElements(modal) : picking.elements;
      return step(stops, from, shiftKey ? -1 : 1, (element) => showsContent(element) && hasBox(element));
    }
    const parent = widen(from);
    if (key === "ArrowDown") return widenedFrom.get(from) ?? shownIn(from)[0];
    if (key !== "ArrowUp") return parent && step(shownIn(parent), from, key === "ArrowLeft" ? -1 : 1);
    widenedFrom.set(parent, from);
    return parent;
  }

  return (event) => {
    event.stopImmediatePropagation();
    const { type, key, ctrlKey, metaKey, altKey } = event;
    // The browser's own shortcuts, and the keys that scroll, go on working.
    if (type !== "keydown" || ctrlKey || metaKey || altKey || /^(Page|Home|End|F\d)/.test(key)) return;
    if (mode.peek() === "text" && key.startsWith("Arrow")) return;
    swallow(event);
    const from = candidate.peek();
    if (key === "Escape") picking.finish();
    else if (key.toLowerCase() === "p") picking.finish({ anchor: {} });
    else if (key === "Enter" || key === " ") {
      if (!finishWithSelection(picking) && from) picking.finish(elementTarget(from));
    } else if (/^(Arrow|Tab)/.test(key)) {
      const next = move(event, from);
      if (!next) return;
      mode.value = "element";
      candidate.value = next;
      if (key !== "ArrowUp") next.scrollIntoView({ block: "nearest", inline: "nearest" });
      announce(`${next.localName}, ${next.ariaLabel ?? next.getAttribute("alt") ?? visibleText(next, 80)}`);
    }
  };
}
