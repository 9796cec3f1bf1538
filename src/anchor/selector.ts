import { innerRoot, parentOf } from "./tree.ts";

/** Stands between the selector of a shadow host or frame and the selector inside it. */
const INTO = " >>> ";

// Ids such as React's ":r1:" and "radix-«r2»" or "ember412" differ from one visit to the next.
export const isStableId = (id: string) => /^[a-z][\w-]{0,60}$/i.test(id) && !/\d{3}|_r_/i.test(id);

/** A selector that matches only this element, from the nearest ancestor with an id. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const steps: string[] = [];
  let outermost = element;
  for (let at: Element | null = element; at; at = at.parentElement) {
    const id = at.getAttribute("id") ?? "";
    const { localName } = at;
    if (isStableId(id) && root.querySelectorAll(`#${id}`).length === 1) {
      steps.unshift(`#${id}`);
      break;
    }
    const alike = [...(at.parentNode?.children ?? [])].filter((sibling) => sibling.localName === localName);
    steps.unshift(CSS.escape(localName) + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(at) + 1})` : ""));
    if (at.parentNode === root && root.nodeType === 11) steps.unshift(":host");
    if (localName === "body") break;
  }
  while (outermost.parentElement) outermost = outermost.parentElement;
  const holder = parentOf(outermost);
  return (holder ? selectorOf(holder) + INTO : "") + steps.join(" > ");
}

export function select(selector: string, document: Document): Element[] {
  let roots: (ParentNode | null)[] = [document];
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
