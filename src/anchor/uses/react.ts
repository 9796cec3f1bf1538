import { readUse, USES_GLOBAL } from "../../review/use.ts";
import { parentOf } from "../tree.ts";
import { originalsAlong } from "./react-clones.ts";
import type { Fiber } from "./react-fiber.ts";
import { serverUsesAlong } from "./react-server.ts";
import type { RenderStep } from "./step.ts";

function fiberOf(element: Element): Fiber | undefined {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  return key ? Reflect.get(element, key) : undefined;
}

/**
 * The fibers from the root down to this one. React keeps two versions of each fiber, and a DOM node may point at the
 * older one, whose props are out of date. So the path is followed down through the tree that is on the screen.
 */
function pathTo(fiber: Fiber): Fiber[] {
  const path: Fiber[] = [];
  for (let at: Fiber | null = fiber; at; at = at.return) path.push(at);
  let parent: Fiber | undefined;
  return path.reverse().map((known) => {
    let shown = parent ? parent.child : (known.stateNode as { current?: Fiber } | null)?.current;
    while (shown && shown !== known && shown !== known.alternate) shown = shown.sibling;
    parent = shown ?? known;
    return parent;
  });
}

const isComponent = ({ type }: Fiber) => typeof type === "function" || Boolean((type as { render?: unknown })?.render);

function stepsAlong(path: Fiber[], recorded: WeakMap<object, string> | undefined): RenderStep[] {
  const fromServer = serverUsesAlong(path);
  function usesOf(props: object): string[] {
    const use = recorded?.get(props);
    return fromServer.get(props) ?? (use === undefined ? [] : [use]);
  }
  const originals = originalsAlong(path, (props) => usesOf(props)[0]);
  return path.toReversed().flatMap((fiber): RenderStep[] => {
    const uses = usesOf(originals.get(fiber) ?? fiber.memoizedProps ?? {}).flatMap((use) => readUse(use) ?? []);
    if (typeof fiber.type === "string" && fiber.stateNode) return [fiber.stateNode as Element, ...uses];
    return uses.length === 0 && isComponent(fiber) ? ["unknown"] : uses;
  });
}

/** What React rendered around an element, through portals. Undefined if React rendered none of it. */
export function reactChain(element: Element): RenderStep[] | undefined {
  const foreign: Element[] = [];
  for (let at: Element | null = element; at; at = parentOf(at)) {
    const fiber = fiberOf(at);
    if (fiber) {
      const recorded = Reflect.get(at.ownerDocument.defaultView ?? window, USES_GLOBAL);
      return [...foreign, ...stepsAlong(pathTo(fiber), recorded)];
    }
    // A chart or an editor draws its own elements inside one of React's.
    foreign.push(at);
  }
  return undefined;
}
