import type { Anchor } from "../anchor.ts";
import type { Suggestion } from "./schema.ts";

/** False for one that only names another element. */
export const isChange = ({ text, styles = {} }: Suggestion) => !!text || Object.keys(styles).length > 0;

/** Whether an element that is gone meets it. */
export const takesAway = ({ text, styles }: Suggestion) => !!styles?.display || text?.to === "";

/** The elements that are to be hidden, in a comment whose own element is `own`. */
export const hiddenBy = (suggestions: Suggestion[], own: Anchor): Anchor[] =>
  suggestions.flatMap(({ anchor = own, styles }) => (styles?.display ? [anchor] : []));

/** Whether a comment or a draft suggests any change, and so needs no words. */
export const suggestsChange = ({ suggestions }: { suggestions?: Suggestion[] | undefined }) =>
  !!suggestions?.some(isChange);
