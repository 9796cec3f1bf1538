import { visibleText } from "../../anchor/text.ts";
import { swallow } from "../launcher/shield.ts";
import { announce } from "../state/view.ts";
import { allElements, hasBox, shownIn, showsContent, widen } from "./elements.ts";
import { finishWithSelection } from "./pointer.ts";
import { type ActivePick, candidate, mode } from "./state.ts";
import { elementTarget } from "./target.ts";

const SCROLL_KEYS = ["PageUp", "PageDown", "Home", "End"];
const FUNCTION_KEY = /^F\d/;
const ANNOUNCED_CHARS = 80;

/** The elements other than `from`, in the order in which they are met going once round the list from it. */
function goingRound(list: Element[], from: Element | undefined, backwards: boolean): Element[] {
  const start = from ? list.indexOf(from) + 1 : 0;
  const others = [...list.slice(start), ...list.slice(0, start)].filter((element) => element !== from);
  return backwards ? others.reverse() : others;
}

/** Whether a key is one of the browser's own shortcuts, or scrolls, or moves a text selection. */
function isForBrowser({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || SCROLL_KEYS.includes(key) || FUNCTION_KEY.test(key)) return true;
  return mode.peek() === "text" && key.startsWith("Arrow");
}

/** Picks from the keyboard. The page keeps the focus throughout, so a menu that closes on blur stays open. */
export function followKeys(picking: ActivePick): (event: KeyboardEvent) => void {
  const widenedFrom = new Map<Element | undefined, Element>();

  function move({ key, shiftKey }: KeyboardEvent, from: Element | undefined): Element | undefined {
    if (key === "Tab" || !from) {
      const modal = document.querySelector("dialog:modal");
      const stops = modal ? allElements(modal) : picking.elements;
      return goingRound(stops, from, shiftKey).find((element) => showsContent(element) && hasBox(element));
    }
    if (key === "ArrowDown") return widenedFrom.get(from) ?? shownIn(from)[0];
    const parent = widen(from);
    if (key === "ArrowUp") {
      widenedFrom.set(parent, from);
      return parent;
    }
    return parent && goingRound(shownIn(parent), from, key === "ArrowLeft")[0];
  }

  return (event) => {
    event.stopImmediatePropagation();
    const { type, key } = event;
    if (type !== "keydown" || isForBrowser(event)) return;
    swallow(event);
    const from = candidate.peek();
    if (key === "Escape") picking.finish();
    else if (key.toLowerCase() === "p") picking.finish({ anchor: {} });
    else if (key === "Enter" || key === " ") {
      if (!finishWithSelection(picking) && from) picking.finish(elementTarget(from));
    } else if (key === "Tab" || key.startsWith("Arrow")) {
      const next = move(event, from);
      if (!next) return;
      mode.value = "element";
      candidate.value = next;
      if (key !== "ArrowUp") next.scrollIntoView({ block: "nearest", inline: "nearest" });
      const name = next.ariaLabel ?? next.getAttribute("alt") ?? visibleText(next, ANNOUNCED_CHARS);
      announce(`${next.localName}, ${name}`);
    }
  };
}
