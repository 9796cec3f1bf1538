import type { Anchor } from "../anchor.ts";
import type { Suggestion } from "./schema.ts";

/** Suggestions with a change made to the anchor of each that has one. */
export const withEachAnchor = (suggestions: Suggestion[] | undefined, change: (anchor: Anchor) => Anchor) =>
  suggestions?.map((each) => (each.anchor ? { ...each, anchor: change(each.anchor) } : each));
