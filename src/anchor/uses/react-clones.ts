import { arrived, type Fiber, isReactElement, type Props, type ReactElement } from "./react-fiber.ts";

/** Deep enough for `items={[{ icon: <Home /> }]}`, and for a child in a fragment in a list. */
const MAX_DEPTH = 5;
/** A longer list of plain objects is a table's data, and searching it would slow the pointer. */
const MAX_ITEMS = 300;
/** Whoever clones an element merges these with its own. */
const MERGED = /^(className|style|ref|on[A-Z].*)$/;

/** How many of the original's props the copy has unchanged, less those changed. Negative if it is no copy of it. */
function likeness(original: ReactElement, copy: Fiber): number {
  const props = copy.memoizedProps ?? {};
  let score = original.key !== null && copy.key?.endsWith(original.key) ? 1 : 0;
  for (const [name, value] of Object.entries(original.props)) {
    if (name === "ref" || value === undefined) continue;
    if (!(name in props)) return -1;
    if (props[name] === value) score++;
    else if (name === "children" && typeof value === "string" && typeof props[name] === "string") return -1;
    else if (!MERGED.test(name)) score--;
  }
  return score;
}

/**
 * `cloneElement`, which is behind `asChild`, tooltips and form items, makes new props that nothing recorded. The element
 * that was copied is still in the props of a component further out. This gives each copy on a path its original's props.
 */
export function originalsAlong(path: Fiber[], recordOf: (props: Props) => string | undefined): Map<Fiber, Props> {
  const offered = new Map<unknown, ReactElement[]>();
  const searched = new Map<unknown, number>();
  const originals = new Map<Fiber, Props>();
  const taken = new Set<Props>();

  function collect(held: unknown, depth: number) {
    const value = arrived(held);
    if (typeof value !== "object" || !value || depth >= (searched.get(value) ?? MAX_DEPTH + 1)) return;
    const isNew = !searched.has(value);
    searched.set(value, depth);
    if (isReactElement(value)) {
      if (isNew && recordOf(value.props)) offered.get(value.type)?.push(value) ?? offered.set(value.type, [value]);
      collect(value.props.children, depth + 2);
    } else if (Array.isArray(value)) {
      const items = value.length > MAX_ITEMS ? value.filter(isReactElement) : value;
      for (const item of items) collect(item, depth + 1);
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      // By descriptors, because a getter, such as a form's state, may subscribe whoever reads it.
      for (const { value: item } of Object.values(Object.getOwnPropertyDescriptors(value))) collect(item, depth + 1);
    }
  }

  for (const fiber of path) {
    const props = fiber.memoizedProps;
    if (typeof props !== "object" || !props) continue;
    if (recordOf(props)) taken.add(props);
    else {
      const [best, ...others] = (offered.get(fiber.elementType) ?? [])
        .filter((element) => !taken.has(element.props))
        .map((element) => ({ element, score: likeness(element, fiber) }))
        .sort((a, b) => b.score - a.score);
      // Of two lines that fit alike, the wrong one would be worse than the parent's.
      const isRival = ({ element, score }: (typeof others)[number]) =>
        score === best?.score && recordOf(element.props) !== recordOf(best.element.props);
      if (best && best.score >= 0 && !others.some(isRival)) {
        originals.set(fiber, best.element.props);
        taken.add(best.element.props);
      }
    }
    collect(props, 0);
  }
  return originals;
}
