const ESCAPE_OR_STRING = /\\.|"[^"]*"/g;
/** `:where()` counts for nothing, and nor does its argument, which may hold one more level of brackets. */
const WHERE = /:where\((?:[^()]|\([^()]*\))*\)/g;
/** These count for nothing themselves, but their arguments do. */
const LOGICAL_PSEUDO_CLASS = /:(is|not|has)\b/g;

const ID = /#/g;
const CLASS_OR_ATTRIBUTE = /[.[]/g;
const PSEUDO_CLASS = /(?<!:):[a-z]/g;
const TAG = /(^|[\s>+~(])[a-z]/gi;

/** Close to the browser's own count, which it does not give out. It overrates lists inside `:is()` and `:not()`. */
export function specificity(selector: string): number {
  const counted = selector.replace(ESCAPE_OR_STRING, "x").replace(WHERE, "").replace(LOGICAL_PSEUDO_CLASS, "");
  const count = (pattern: RegExp) => counted.match(pattern)?.length ?? 0;
  return count(ID) * 10_000 + (count(CLASS_OR_ATTRIBUTE) + count(PSEUDO_CLASS)) * 100 + count(TAG);
}
