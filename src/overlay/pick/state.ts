import { signal } from "@preact/signals";
import type { Box } from "../../review/anchor.ts";
import type { Target } from "./target.ts";

export type Mode = "element" | "text" | "region";

export interface Picking {
  /** The page as it was when picking began. */
  elements: Element[];
  /** The elements that take no pointer events, so that the browser's hit test passes through them. */
  untouchable: Element[];
  /** What the pick is for, if not a new comment. */
  purpose?: string | undefined;
  /** Ends picking, with nothing if it was cancelled. */
  finish(target?: Target): void;
}

export const picking = signal<Picking>();
export const mode = signal<Mode>("element");
/** What a click or Enter would pick. */
export const candidate = signal<Element>();
export const dragged = signal<Box>();
