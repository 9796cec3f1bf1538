import { INTO } from "./selector.ts";
import { innerRoot } from "./tree.ts";

/** The elements that match a stored selector, through shadow roots and frames. */
export function select(selector: string, within: ParentNode): Element[] {
  let roots: (ParentNode | null)[] = [within];
  let found: Element[] = [];
  try {
    for (const part of selector.split(INTO)) {
      found = roots.flatMap((root) => [...(root?.querySelectorAll(part) ?? [])]);
      roots = found.map(innerRoot);
    }
  } catch {
    // A stored selector can be anything. One that does not parse matches nothing.
    return [];
  }
  return found;
}
