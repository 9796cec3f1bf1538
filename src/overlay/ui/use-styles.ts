import { adoptStyles } from "../launcher/adopt-styles.ts";
import { shell } from "../state/shell.ts";

const adopted = new WeakMap<ShadowRoot, Set<string>>();

/** Adds a view's styles when it first renders, so that they can load with the view and not with the first comment. */
export function useStyles(css: string): void {
  const known = adopted.get(shell.root) ?? new Set();
  if (!known.has(css)) adoptStyles(shell.root, css);
  adopted.set(shell.root, known.add(css));
}
