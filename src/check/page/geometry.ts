export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Axis = "x" | "y";

export const AXES = { x: ["left", "right"], y: ["top", "bottom"] } as const;

export const lengthOf = (edges: Edges, axis: Axis) => edges[AXES[axis][1]] - edges[AXES[axis][0]];

export const areaOf = (edges: Edges) => lengthOf(edges, "x") * lengthOf(edges, "y");

export const isEmpty = (edges: Edges) => lengthOf(edges, "x") <= 1 || lengthOf(edges, "y") <= 1;

export function intersection(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function union(a: Edges, b: Edges): Edges {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function grown({ left, top, right, bottom }: Edges, x: number, y = x): Edges {
  return { left: left - x, top: top - y, right: right + x, bottom: bottom + y };
}

/** `edges`, cut to `bounds` along one axis. */
export function cutAlong(edges: Edges, bounds: Edges, axis: Axis): Edges {
  const [start, end] = AXES[axis];
  return { ...edges, [start]: Math.max(edges[start], bounds[start]), [end]: Math.min(edges[end], bounds[end]) };
}

/** How far `inner` reaches past one side of `outer`. It is negative if it stays within. */
export function reachPast(inner: Edges, outer: Edges, side: keyof Edges): number {
  return side === "left" || side === "top" ? outer[side] - inner[side] : inner[side] - outer[side];
}

export const overhang = (inner: Edges, outer: Edges, axis: Axis) =>
  Math.max(...AXES[axis].map((side) => reachPast(inner, outer, side)));

export const isWithin = (inner: Edges, outer: Edges) =>
  overhang(inner, outer, "x") <= 1 && overhang(inner, outer, "y") <= 1;

const BAND_PX = 64;

/** Each pair of boxes that intersect, without comparing all with all. */
export function* intersectingPairs<T extends { edges: Edges }>(items: T[]): Generator<[T, T]> {
  const bands = new Map<number, T[]>();
  const bandOf = (y: number) => Math.floor(y / BAND_PX);
  for (const item of items) {
    for (let band = bandOf(item.edges.top); band <= bandOf(item.edges.bottom); band++) {
      const others = bands.get(band) ?? [];
      for (const other of others) {
        const shared = intersection(item.edges, other.edges);
        // A pair that shares several bands is met in the first.
        if (!isEmpty(shared) && bandOf(shared.top) === band) yield [other, item];
      }
      others.push(item);
      bands.set(band, others);
    }
  }
}
