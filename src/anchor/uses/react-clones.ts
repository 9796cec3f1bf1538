import { type Fiber, type FiberProps, isReactElement, type ReactElement, resolveLazy } from "./react-fiber.ts";

/** Deep enough for `items={[{ icon: <Home /> }]}`, and for a child in a fragment in a list. */
const MAX_DEPTH = 5;
/** A longer list of plain objects is a table's data, and searching it would slow the pointer. */
const MAX_ITEMS = 300;
/** Whoever clones an element merges these with its own. */
const isMerged = (name: string) => ["className", "style", "ref"].includes(name) || /^on[A-Z]/.test(name);
const NOT_A_COPY = -1;

/** An element in the props of a fiber, and the props of the elements that it is inside there. */
interface Held {
  element: ReactElement;
  holder: Fiber;
  inside: FiberProps[];
}

/** How many of the original's props the copy has unchanged, less those changed. Negative if it is no copy of it. */
function likeness(original: ReactElement, copy: Fiber): number {
  const props = copy.memoizedProps ?? {};
  const keepsKey = original.key !== null && copy.key?.endsWith(original.key);
  let kept = keepsKey ? 1 : 0;
  let changed = 0;
  for (const [name, value] of Object.entries(original.props)) {
    if (name === "ref" || value === undefined) continue;
    if (!(name in props)) return NOT_A_COPY;
    if (props[name] === value) kept++;
    else if (name === "children" && typeof value === "string" && typeof props[name] === "string") return NOT_A_COPY;
    else if (!isMerged(name)) changed++;
  }
  return changed > 0 && changed >= kept ? NOT_A_COPY : kept - changed;
}

/** Makes a function that finds the elements in a fiber's props. Props are handed far down, and are searched only once. */
function elementSearch(found: (held: Held) => void): (holder: Fiber) => void {
  const searchedAt = new Map<unknown, number>();
  function search(given: unknown, depth: number, holder: Fiber, inside: FiberProps[]) {
    const value = resolveLazy(given);
    if (typeof value !== "object" || !value || depth >= (searchedAt.get(value) ?? MAX_DEPTH + 1)) return;
    const isNew = !searchedAt.has(value);
    searchedAt.set(value, depth);
    if (isReactElement(value)) {
      if (isNew) found({ element: value, holder, inside });
      search(value.props.children, depth + 2, holder, [...inside, value.props]);
    } else if (Array.isArray(value)) {
      const items = value.length > MAX_ITEMS ? value.filter(isReactElement) : value;
      for (const item of items) search(item, depth + 1, holder, inside);
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      // Fields are read through descriptors, because a getter, such as a form's state, may subscribe whoever reads it.
      const fields = Object.values(Object.getOwnPropertyDescriptors(value));
      for (const field of fields) search(field.value, depth + 1, holder, inside);
    }
  }
  return (holder) => search(holder.memoizedProps, 0, holder, []);
}

/**
 * `cloneElement`, which is behind `asChild`, tooltips and form items, makes new props that nothing recorded. The element
 * that was copied is still in the props of a component further out. This gives each copy on a path its original's props.
 */
export function originalsAlong(
  path: Fiber[],
  recordOf: (props: FiberProps) => string | undefined,
): Map<Fiber, FiberProps> {
  const held = new Map<unknown, Held>();
  const recordedByType = new Map<unknown, Held[]>();
  const search = elementSearch((found) => {
    const { type, props } = found.element;
    held.set(props, found);
    if (!recordOf(props)) return;
    const sameType = recordedByType.get(type);
    if (sameType) sameType.push(found);
    else recordedByType.set(type, [found]);
  });

  // Once the path has gone into one of a holder's elements, those beside that one are elsewhere on the page.
  const entered: Held[] = [];
  const isAhead = ({ holder, inside }: Held) =>
    entered.every((other) => other.holder !== holder || inside.includes(other.element.props));

  function originalOf(fiber: Fiber): FiberProps | undefined {
    const [best, ...others] = (recordedByType.get(fiber.elementType) ?? [])
      .filter(isAhead)
      .map(({ element }) => ({ props: element.props, score: likeness(element, fiber) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score < 0) return undefined;
    // When two source lines fit equally well, naming the parent's line is better than guessing between them.
    const hasRival = others.some(
      ({ props, score }) => score === best.score && recordOf(props) !== recordOf(best.props),
    );
    return hasRival ? undefined : best.props;
  }

  const originals = new Map<Fiber, FiberProps>();
  for (const fiber of path) {
    const props = fiber.memoizedProps;
    if (typeof props !== "object" || !props) continue;
    const original = recordOf(props) ? undefined : originalOf(fiber);
    if (original) originals.set(fiber, original);
    const own = held.get(original ?? props);
    if (own) entered.push(own);
    search(fiber);
  }
  return originals;
}
