import type { Suggestion } from "./schema.ts";

/** False for one that only names another element. */
export const isChange = ({ text, styles = {} }: Suggestion) => !!text || Object.keys(styles).length > 0;

/** Whether a comment or a draft suggests any change, and so needs no words. */
export const suggestsChange = ({ suggestions }: { suggestions?: Suggestion[] | undefined }) =>
  !!suggestions?.some(isChange);
