import type { MockState, Recipe } from "../../review/recipe.ts";

export const STATE_NAMES: Record<MockState, string> = {
  empty: "Empty",
  one: "One item",
  many: "Many items",
  long: "Long text",
  sparse: "Sparse",
  mixed: "Mixed",
  loading: "Loading",
  error: "Error",
  forbidden: "Forbidden",
};

/** Keys without their protocol, which a reviewer has no use for. */
export const callName = (keys: string) => keys.replace(/(^|, )(rest|trpc|graphql):/g, "$1");

export function summaryOf({ calls, flags = {}, as }: Recipe): string {
  const states = new Set(calls.map(({ state }) => STATE_NAMES[state]));
  return [...states, ...(as?.role ? [`as ${as.role}`] : []), ...Object.keys(flags)].join(", ");
}
