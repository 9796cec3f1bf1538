import { batch, signal } from "@preact/signals";
import type { Box } from "../../review/anchor.ts";
import type { PickTarget } from "./target.ts";

export type PickMode = "element" | "text" | "region";

export interface ActivePick {
  /** The page as it was when picking began. */
  elements: Element[];
  /** The elements that are inert or take no pointer events, so that the browser's hit test passes through them. */
  untouchable: Element[];
  /** Set while it adds to a comment, which takes only elements. */
  isAdding: boolean;
  /** Ends picking, with nothing if it was cancelled. */
  finish(target?: PickTarget): void;
}

/** Words or a region that have been marked, and that Enter would pick. */
export interface Marking {
  boxes(): Box[];
  target(): PickTarget;
}

export const picking = signal<ActivePick>();
/** What takes a pick, while that is not for a new comment. */
export const pickTaker = signal<(target: PickTarget) => void>();
export const mode = signal<PickMode>("element");
/** What a click or Enter would pick. */
export const candidate = signal<Element>();
export const dragged = signal<Box>();
export const marking = signal<Marking>();

export function chooseMode(next: PickMode): void {
  batch(() => {
    mode.value = next;
    marking.value = undefined;
  });
}
