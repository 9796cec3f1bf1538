import type { Anchor } from "./anchor.ts";

export const isWholePage = ({ key, source, component, quote, selector }: Anchor = {}) =>
  !(key || source || component || quote || selector);
