import { CARRIER_ID, type UseTree } from "../../review/use.ts";
import { type Fiber, type FiberProps, isReactElement, resolveLazy } from "./react-fiber.ts";

/** React's stream adds and drops fragments and lists of one, so the server and the browser both look through them. */
function unwrapped(held: unknown): unknown {
  const value = resolveLazy(held);
  if (Array.isArray(value) && value.length === 1) return unwrapped(value[0]);
  const isFragment = isReactElement(value) && value.type === Symbol.for("react.fragment");
  return isFragment ? unwrapped(value.props.children) : value;
}

/** React parses a promise from its stream when somebody first asks for it, and then keeps the value on it. */
function settled(promise: PromiseLike<UseTree> | undefined): UseTree {
  promise?.then(undefined, () => {});
  const { status, value } = (promise ?? {}) as { status?: string; value?: UseTree };
  return status === "fulfilled" ? value : undefined;
}

function assign(uses: Map<object, string[]>, held: unknown, tree: UseTree, around: string[]): void {
  const value = unwrapped(held);
  if (tree && "output" in tree) {
    assign(uses, value, settled(tree.output), tree.use ? [tree.use, ...around] : around);
  } else if (Array.isArray(value)) {
    const items = Array.isArray(tree) && tree.length === value.length ? tree : [];
    for (const [index, item] of value.entries()) assign(uses, item, items[index], around);
  } else if (isReactElement(value)) {
    const { use, props = {} } = tree && !Array.isArray(tree) ? tree : {};
    uses.set(value.props, use ? [use, ...around] : around);
    for (const [name, inner] of Object.entries(props)) assign(uses, value.props[name], inner, []);
  }
}

/** The uses that server components sent along, by the props of the elements that they rendered. Innermost first. */
export function serverUsesAlong(path: Fiber[]): Map<object, string[]> {
  const uses = new Map<FiberProps, string[]>();
  for (const { elementType, memoizedProps: props } of path) {
    if (elementType === Symbol.for("react.profiler") && props?.id === CARRIER_ID) {
      assign(uses, props.children, props.uses as UseTree, []);
    }
  }
  return uses;
}
