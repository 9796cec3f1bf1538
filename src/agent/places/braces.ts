/**
 * The source of a pattern for what is between two braces, in which more braces may nest `depth` deep. A regular
 * expression cannot count, so each level has to be written out.
 */
export function insideBraces(depth: number): string {
  return depth === 0 ? "[^{}]*" : `(?:[^{}]|\\{${insideBraces(depth - 1)}\\})*`;
}
