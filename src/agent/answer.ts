import type { Image, Snapshot } from "../stores/store.ts";

/** What a tool or a command has to say: data, then sentences about it, then pictures. */
export interface Answer<T = unknown> {
  json: T;
  hints: string[];
  images?: Image[];
}

/** What whoever reads a review has to be told about that reading. */
export function hintsOf({ hints, unreadable }: Snapshot): string[] {
  const told = !unreadable || hints.some((hint) => hint.includes(unreadable) || unreadable.includes(hint));
  return told ? [...hints] : [...hints, unreadable];
}

/** Agents take 25,000 tokens from a tool. At three bytes for a token, this leaves room for pictures. */
export const MAX_ANSWER_BYTES = 54_000;

export const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
