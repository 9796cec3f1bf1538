import { readUse, SVELTE_MARK, USE_END } from "../../review/use.ts";
import { isElement, parentOf } from "../tree.ts";
import type { RenderStep } from "./step.ts";

interface Marked {
  use: string;
  /** The use of the component in which this one is written. */
  owner?: Marked | null;
}

/** A node at which a use starts has the use as its mark, and a node at which one ends has `null`. */
function markOf(node: Node): Marked | null | undefined {
  // Svelte's marks are properties, and Astro's are the text of comments, after an exclamation mark.
  const use = node.nodeType === node.COMMENT_NODE && node.nodeValue?.slice(1);
  if (use === USE_END) return null;
  return readUse(use) ? { use: use as string } : Reflect.get(node, SVELTE_MARK);
}

/** The uses that start before an element and end after it, among its siblings. Innermost first. */
function usesAround(element: Element): Marked[] {
  const uses: Marked[] = [];
  let ended = 0;
  for (let node = element.previousSibling; node; node = node.previousSibling) {
    const mark = isElement(node) ? undefined : markOf(node);
    if (mark === null) ended++;
    else if (mark && ended > 0) ended--;
    else if (mark) uses.push(mark);
  }
  return uses;
}

/** An element's ancestors, with the uses that Svelte or Astro components marked among them. */
export function markedChain(element: Element): RenderStep[] {
  const found: (Element | Marked)[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) found.push(at, ...usesAround(at));

  // Where something's owner is not around it, a portal has moved it, and the owners lead back to where it came from.
  const ownerOf = (each: Element | Marked) => ("nodeType" in each ? markOf(each) : each.owner);
  const around = new Set(found);
  const moved = found.findLastIndex((each) => ownerOf(each) && !around.has(ownerOf(each) as Marked));
  if (moved >= 0) {
    found.length = moved + 1;
    for (let owner = ownerOf(found[moved] as Marked); owner; owner = owner.owner) found.push(owner);
  }
  return found.flatMap((each) => ("nodeType" in each ? each : (readUse(each.use) ?? [])));
}
