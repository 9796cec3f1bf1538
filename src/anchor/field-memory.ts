import { heldBy, isMasked, namesOf } from "./field-names.ts";
import { onUnmount } from "./on-unmount.ts";
import { innerRoot } from "./tree.ts";

/** What a field has been called and has held, and where it stood. The values never leave the page's memory. */
interface FieldHistory {
  names: Set<string>;
  /** The latest first. */
  values: string[];
  parent: Node | null;
  before: Element | null;
}

/** The launcher and the rest of the overlay share no module, so they meet on the window. */
const MEMORY: unique symbol = Symbol.for("maple.fields");
const holder = globalThis as { [MEMORY]?: Map<Element, FieldHistory> };

export const fieldMemory = () => holder[MEMORY] ?? new Map<Element, FieldHistory>();

/**
 * Remembers each field that is typed into or masked, since "Show" makes a password an ordinary field, and a form may be
 * gone by the time of a comment. Which of them are secret is judged only then.
 */
export function watchFields(signal?: AbortSignal): void {
  const memory = new Map<Element, FieldHistory>();
  holder[MEMORY] = memory;

  function remember(field: Element, names: string[]): FieldHistory {
    const { parentNode: parent, previousElementSibling: before } = field;
    const history = memory.get(field) ?? { names: new Set(), values: [], parent, before };
    memory.set(field, history);
    for (const name of names) history.names.add(name);
    history.values[0] = heldBy(field) || (history.values[0] ?? "");
    return history;
  }

  // A script can show a password without any press.
  const types = new MutationObserver((records) => {
    for (const { target, oldValue } of records) if (oldValue === "password") remember(target as Element, [oldValue]);
  });
  onUnmount(signal, () => {
    types.disconnect();
    memory.clear();
  });

  /** Runs before the page hears of a press, so it meets every password before "Show" can change it. */
  function lookThrough(root: Document | ShadowRoot) {
    types.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
    // A listener that a root has already is not added again.
    for (const type of ["input", "beforeinput", "change", "load", "pointerdown", "click"]) {
      root.addEventListener(type, hear, { capture: true, signal });
    }
    for (const element of root.querySelectorAll("*")) {
      if (element.localName === "input" && isMasked(element)) remember(element, ["password"]);
      const inner = innerRoot(element);
      if (inner) lookThrough(inner);
    }
  }

  function hear(event: Event) {
    const { type, detail: clickCount } = event as UIEvent;
    const target = event.composedPath()[0] as HTMLIFrameElement;
    // An app may empty a field itself, as a chat does on Enter, and then no change is reported.
    const isFinished = type === "change" || (type === "beforeinput" && !heldBy(target));
    if (type === "input") remember(target, namesOf(target));
    // A finished value is kept, since the app may have logged it before it was typed over.
    else if (isFinished) memory.get(target)?.values.unshift("");
    // A pointer's click has had its look when the pointer went down.
    else if (type === "load" ? target.contentDocument : type !== "beforeinput" && !clickCount) lookThrough(document);
  }

  lookThrough(document);
}
