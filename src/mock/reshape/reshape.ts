import type { MockState } from "../../review/recipe.ts";
import { type IdAliases, repeated } from "./ids.ts";
import { changeLists } from "./lists.ts";
import type { ListResize } from "./paging.ts";
import { samplesOf, textChanges } from "./text.ts";

/** The states that are made from the real answer. */
export type ReshapedState = Exclude<MockState, "loading" | "error" | "forbidden">;

export interface ReshapedAnswer {
  value: unknown;
  list?: ListResize | undefined;
  /** Why the answer is as it was. */
  note?: string;
}

const MANY = 100;
/** A mixed list is long enough to show each of the three kinds of item twice. */
const MIXED = 6;

function resize(value: unknown, shape: "empty" | "one" | "many", aliases: IdAliases): ReshapedAnswer {
  const changed = changeLists(value, (items) => {
    if (shape !== "many") return items.slice(0, shape === "one" ? 1 : 0);
    return items.length ? repeated(items, Math.max(MANY, items.length * 2), aliases) : items;
  });
  if (!changed.list) return { value, note: "its answer has no list" };
  return changed.list.before || shape === "empty" ? changed : { value, note: "its list has no item to copy" };
}

/** The answer as it would be in another state. The same answer always gives the same result, and is not changed. */
export function reshape(value: unknown, shape: ReshapedState, aliases: IdAliases = new Map()): ReshapedAnswer {
  if (shape === "empty" || shape === "one" || shape === "many") return resize(value, shape, aliases);
  const { long, sparse } = textChanges(samplesOf(value));
  if (shape === "mixed") {
    const kinds = [(item: unknown) => item, long, (item: unknown) => sparse(item, true)];
    const mix = (items: unknown[]) => {
      if (items.length === 0) return [];
      const enough = repeated(items, Math.max(MIXED, items.length), aliases);
      return enough.map((item, at) => kinds[at % kinds.length]?.(item));
    };
    const changed = changeLists(value, mix);
    if (changed.list?.before) return changed;
  }
  // A mixed answer with no list to mix gets both changes.
  let changed = value;
  if (shape !== "long") changed = sparse(changed);
  if (shape !== "sparse") changed = long(changed);
  const written = (data: unknown) =>
    JSON.stringify(data, (_key, inner) => (typeof inner === "bigint" ? `${inner}` : inner));
  if (written(changed) !== written(value)) return { value: changed };
  return {
    value,
    note: shape === "sparse" ? "its answer has nothing that looks optional" : "its answer has no free text",
  };
}
