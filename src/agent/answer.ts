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

/** What to tell whoever reads a review: the store's hints, and why a part of it could not be read. */
export function hintsOf({ hints, unreadable }: Snapshot): string[] {
  return unreadable ? [...hints, unreadable] : [...hints];
}
