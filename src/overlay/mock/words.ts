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

const PROTOCOL_PREFIX = /^(rest|trpc|graphql):/;

/** Takes the protocol, which a reviewer has no use for, off a call's key. */
export const callName = (key: string) => key.replace(PROTOCOL_PREFIX, "");

export function summaryOf({ calls, flags = {}, as }: Recipe): string {
  const states = new Set(calls.map(({ state }) => STATE_NAMES[state]));
  return [...states, ...(as?.role ? [`as ${as.role}`] : []), ...Object.keys(flags)].join(", ");
}
