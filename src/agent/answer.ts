import type { Image, Snapshot } from "../stores/store.ts";

export interface Picture extends Image {
  /** Set on one that was cut from the screenshot, and is in no store. */
  isCloseUp?: true;
}

/** What a tool or a command has to say: data, then sentences about it, then pictures. */
export interface Answer<T = unknown> {
  json: T;
  hints: string[];
  images?: Picture[];
}

/** What whoever reads a review has to be told about that reading. */
export function hintsOf({ hints, unreadable }: Snapshot): string[] {
  const told = !unreadable || hints.some((hint) => hint.includes(unreadable) || unreadable.includes(hint));
  return told ? [...hints] : [...hints, unreadable];
}
