import { signal } from "@preact/signals";
import type { Box } from "../../review/anchor.ts";
import type { PickTarget } from "./target.ts";

export type PickMode = "element" | "text" | "region";

export interface ActivePick {
  /** The page as it was when picking began. */
  elements: Element[];
  /** The elements that take no pointer events, so that the browser's hit test passes through them. */
  untouchable: Element[];
  /** Ends picking, with nothing if it was cancelled. */
  finish(target?: PickTarget): void;
}

export const picking = signal<ActivePick>();
/** What takes a pick, while that is not for a new comment. */
export const pickTaker = signal<(target: PickTarget) => void>();
export const mode = signal<PickMode>("element");
/** What a click or Enter would pick. */
export const candidate = signal<Element>();
export const dragged = signal<Box>();
