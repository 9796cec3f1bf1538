import {
  createElement,
  Fragment,
  isValidElement,
  Profiler,
  type ProfilerProps,
  type ReactElement,
  type ReactNode,
} from "react";
import { CARRIER_ID, USES_GLOBAL, type UseTree } from "../review/use.ts";

// This runs among a Next.js app's server components. They have no fibers in the browser, and the props that they send
// arrive as new objects, so the uses recorded here would be lost. Each route's output is therefore walked on its way
// to React, and its uses go along on a <Profiler>, which renders nothing. No component gets a prop or a key that it
// did not have, and a server component is given its children as they were written.

type Props = Record<string, unknown>;
type Component = (...args: unknown[]) => unknown;

interface Walked {
  output: unknown;
  uses?: UseTree;
}

/**
 * What has been walked, so that an element used twice is still rendered once. The elements that Next.js passes to a
 * route are in it from the start, which leaves them unchanged.
 */
type Known = Map<unknown, Walked>;

const isServerFunction = (type: unknown): type is Component =>
  typeof type === "function" && Reflect.get(type, "$$typeof") !== Symbol.for("react.client.reference");

/** A copy with one field changed. `cloneElement` would forget that the element needs no key, and React would warn. */
function changed(element: ReactElement, field: "type" | "props", value: unknown): ReactElement {
  const fields = { ...Object.getOwnPropertyDescriptors(element), [field]: { value, enumerable: true } };
  return Object.create(Object.getPrototypeOf(element), fields);
}

/** A component that passes its output through `finish`. As a proxy it keeps its name, and whatever Next.js put on it. */
function withOutput(component: Component, finish: (output: unknown, props: Props) => unknown, failed = () => {}) {
  return new Proxy(component, {
    apply(target, self, args) {
      try {
        const output: unknown = Reflect.apply(target, self, args);
        if (!(output instanceof Promise)) return finish(output, args[0]);
        output.catch(failed);
        return output.then((awaited) => finish(awaited, args[0]));
      } catch (error) {
        failed();
        throw error;
      }
    },
  });
}

/** The field in which `memo` and `forwardRef` keep the component that they wrap. */
const WRAPPED_FIELDS = new Map<unknown, string>([
  [Symbol.for("react.memo"), "type"],
  [Symbol.for("react.forward_ref"), "render"],
]);

/** The type with its function replaced, also inside `memo` and `forwardRef`. Undefined if the server does not call it. */
function replaceFunction(type: unknown, replace: (component: Component) => Component): unknown {
  if (isServerFunction(type)) return replace(type);
  if (typeof type !== "object" || !type) return undefined;
  const field = WRAPPED_FIELDS.get(Reflect.get(type, "$$typeof"));
  if (!field) return undefined;
  const inner = replaceFunction(Reflect.get(type, field), replace);
  return inner ? { ...type, [field]: inner } : undefined;
}

function walkElement(element: ReactElement<Props>, known: Known): Walked {
  const recorded: string | undefined = Reflect.get(globalThis, USES_GLOBAL)?.get(element.props);
  const use = recorded ? { use: recorded } : undefined;

  let settle: (uses?: UseTree) => void = () => {};
  const finish = (rendered: unknown) => {
    const { output, uses } = walk(rendered, known);
    settle(uses);
    return output;
  };
  const type = replaceFunction(element.type, (component) => withOutput(component, finish, () => settle()));
  if (type) {
    const output = new Promise<UseTree>((resolve) => {
      settle = resolve;
    });
    return { output: changed(element, "type", type), uses: { ...use, output } };
  }
  // A lazy component may run on either side, so its props are not ours to change.
  if (typeof element.type === "object") return { output: element, uses: { ...use, output: undefined } };

  const inside = Object.entries(element.props)
    .map(([name, value]) => ({ name, ...walk(value, known) }))
    .filter(({ uses }) => uses);
  if (inside.length === 0) return { output: element, uses: use };
  const props = { ...element.props, ...Object.fromEntries(inside.map(({ name, output }) => [name, output])) };
  const trees = Object.fromEntries(inside.map(({ name, uses }) => [name, uses]));
  return {
    output: changed(element, "props", props),
    uses: element.type === Fragment ? trees.children : { ...use, props: trees },
  };
}

function walkList(list: unknown[], known: Known): Walked {
  const items = list.map((item) => walk(item, known));
  const uses = items.map((item) => item.uses);
  if (!uses.some(Boolean)) return { output: list };
  return { output: items.map(({ output }) => output), uses: uses.length > 1 ? uses : uses[0] };
}

function walk(value: unknown, known: Known): Walked {
  if (!Array.isArray(value) && !isValidElement<Props>(value)) return { output: value };
  const before = known.get(value);
  if (before) return before;
  // This ends the walk of a list that holds itself.
  known.set(value, { output: value });
  const walked = Array.isArray(value) ? walkList(value, known) : walkElement(value, known);
  known.set(value, walked);
  return walked;
}

/** Makes the root of a route send the uses inside it to the browser. The tagger puts it around the default export. */
export default function carryUses<Root>(root: Root): Root {
  if (typeof window !== "undefined" || !isServerFunction(root)) return root;
  return withOutput(root, (rendered, props) => {
    const known: Known = new Map(Object.values(props ?? {}).map((given) => [given, { output: given }]));
    const { output, uses } = walk(rendered, known);
    // A server cannot send `onRender`, and React does without it.
    const carried = { id: CARRIER_ID, uses } as unknown as ProfilerProps;
    return createElement(Profiler, carried, output as ReactNode);
  }) as Root;
}
