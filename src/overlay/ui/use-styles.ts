import { adoptStyles } from "../launcher/dock.ts";
import { shell } from "../state/session.ts";

const adopted = new WeakMap<ShadowRoot, Set<string>>();

/** Adds a late view's styles when it first renders, so that the first comment does not pay for them. */
export function useStyles(css: string): void {
  const known = adopted.get(shell.root) ?? new Set();
  if (!known.has(css)) adoptStyles(shell.root, css);
  adopted.set(shell.root, known.add(css));
}
