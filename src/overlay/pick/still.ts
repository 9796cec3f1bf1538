import { hovered, keepHoverStyles } from "./hover.ts";

let still: { chain: Element[]; missed: Map<string, [EventTarget, Event]>; undo?: () => void } | undefined;

/** Hides the pointer's movements from the page, so that a tooltip or a menu stays as it is until `releasePage`. */
export function holdPage(withHoverStyles: boolean): void {
  if (still) return;
  const chain = hovered();
  still = { chain, missed: new Map(), ...(withHoverStyles && { undo: keepHoverStyles(chain) }) };
}

export function hideMovement(event: Event): void {
  if (!still || !/^(pointer|mouse)(move|over|out|enter|leave)/.test(event.type)) return;
  event.stopImmediatePropagation();
  const target = event.composedPath()[0] as Element;
  const depth = still.chain.indexOf(target);
  if (depth >= 0 && /out|leave/.test(event.type)) still.missed.set(event.type + depth, [target, event]);
}

export function releasePage(): void {
  const { missed = [], undo } = still ?? {};
  still = undefined;
  undo?.();
  // The page learns now that the pointer left, or its tooltip would never close.
  for (const [, [target, event]] of missed) {
    if (!(target as Element).matches(":hover")) target.dispatchEvent(new PointerEvent(event.type, event));
  }
}
