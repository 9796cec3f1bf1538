import { readUse, USE_PREFIX, type Use } from "../../review/use.ts";
import { columnOf } from "../column.ts";
import { parentOf } from "../tree.ts";
import type { RenderStep } from "./step.ts";

/** The fields of a vnode that a production build has too. */
interface Vnode {
  type: unknown;
  el: Node | null;
  props: { ref_key?: unknown; onVnodeBeforeUnmount?: unknown; label?: unknown; title?: unknown } | null;
  children: unknown;
  component: { subTree: Vnode } | null;
  suspense: { activeBranch: Vnode | null } | null;
}

/** Where an app is mounted, for an element that was teleported out of it. One that hydrated has no attribute. */
const MOUNT_POINTS = "[data-v-app], body, body > *";

function recordedOn({ props }: Vnode): Use | undefined {
  // Only the tagger's hook is called. It is told from the app's own hooks by its source text.
  const hook = [props?.onVnodeBeforeUnmount].flat().find((each) => String(each).includes(USE_PREFIX));
  return readUse(typeof hook === "function" ? hook() : props?.ref_key);
}

function childrenOf({ component, suspense, children }: Vnode): Vnode[] {
  const all = [component?.subTree ?? suspense?.activeBranch ?? children].flat(Number.POSITIVE_INFINITY);
  return all.filter((child): child is Vnode => typeof child === "object" && child !== null && "el" in child);
}

function stepsOf(vnode: Vnode): RenderStep[] {
  const use = recordedOn(vnode);
  if (vnode.component) return [use ?? "unknown"];
  // `<component :is="'a'">` is an element and a use.
  const steps: RenderStep[] = [];
  if (typeof vnode.type === "string" && vnode.el) steps.push(vnode.el as Element);
  if (use) steps.push(use);
  return steps;
}

function* inside(vnode: Vnode): Generator<Vnode> {
  for (const child of childrenOf(vnode)) {
    yield child;
    yield* inside(child);
  }
}

/** A table such as Element Plus's draws its own cells, and keeps the columns that describe them hidden beside the rows. */
function withColumn(path: Vnode[], element: Element): Vnode[] {
  const row = path.findIndex(({ type }) => type === "tr");
  const table = path.find((vnode, index) => index > row && recordedOn(vnode));
  const heading = row >= 0 && columnOf(element);
  if (!table || !heading) return path;
  for (const vnode of inside(table)) {
    const isColumn =
      /col/i.test(recordedOn(vnode)?.name ?? "") && (vnode.props?.label ?? vnode.props?.title) === heading;
    if (isColumn) return path.toSpliced(row, 0, vnode);
  }
  return path;
}

/** What Vue rendered around an element, through teleports. Undefined if Vue rendered none of it. */
export function vueChain(element: Element): RenderStep[] | undefined {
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
  if (nearest.path.length === 0) return undefined;
  return [...around.slice(0, nearest.distance), ...withColumn(nearest.path, element).flatMap(stepsOf)];
}
