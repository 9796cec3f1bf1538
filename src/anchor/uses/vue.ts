import { readUse, USE_PREFIX, type Use } from "../../review/use.ts";
import { parentOf } from "../tree.ts";
import type { Step } from "./step.ts";

/** The fields of a vnode that a production build has too. */
interface Vnode {
  type: unknown;
  el: Node | null;
  props: { ref_key?: unknown; onVnodeBeforeUnmount?: unknown } | null;
  children: unknown;
  component: { subTree: Vnode } | null;
  suspense: { activeBranch: Vnode | null } | null;
}

/** Where an app is mounted, for an element that was teleported out of it. One that hydrated has no attribute. */
const MOUNT_POINTS = "[data-v-app], body, body > *";

function recordedOn({ props }: Vnode): Use | undefined {
  // The app's own hooks are never called.
  const hook = [props?.onVnodeBeforeUnmount].flat().find((each) => String(each).includes(USE_PREFIX));
  return readUse(typeof hook === "function" ? hook() : props?.ref_key);
}

function childrenOf({ component, suspense, children }: Vnode): Vnode[] {
  const all = [component?.subTree ?? suspense?.activeBranch ?? children].flat(Number.POSITIVE_INFINITY);
  return all.filter((child): child is Vnode => typeof child === "object" && child !== null && "el" in child);
}

function stepsOf(vnode: Vnode): Step[] {
  const use = recordedOn(vnode);
  if (vnode.component) return [use ?? "unknown"];
  // `<component :is="'a'">` is an element and a use.
  return [...(typeof vnode.type === "string" && vnode.el ? [vnode.el as Element] : []), ...(use ? [use] : [])];
}

/** What Vue rendered around an element, through teleports. Undefined if Vue rendered none of it. */
export function vueChain(element: Element): Step[] | undefined {
  const around: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) around.push(at);
  const containers = new Set([...around, ...element.ownerDocument.querySelectorAll(MOUNT_POINTS)]);

  // Vue keeps no vnode for the inside of static markup, so the nearest element that has one stands in.
  let nearest = { distance: around.length, path: [] as Vnode[] };
  const path: Vnode[] = [];
  function search(vnode: Vnode) {
    path.push(vnode);
    const distance = typeof vnode.type === "string" ? around.indexOf(vnode.el as Element) : -1;
    if (distance >= 0 && distance < nearest.distance) nearest = { distance, path: path.toReversed() };
    for (const child of childrenOf(vnode)) if (nearest.distance > 0) search(child);
    path.pop();
  }
  for (const container of containers) {
    const root: Vnode | undefined = Reflect.get(container, "_vnode");
    if (root) search(root);
  }
  return nearest.path.length ? [...around.slice(0, nearest.distance), ...nearest.path.flatMap(stepsOf)] : undefined;
}
