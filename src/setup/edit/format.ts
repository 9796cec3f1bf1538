export type Path = readonly (string | number)[];
export type Table = Record<string, unknown>;

/** A kind of settings file. Both functions take text with no byte-order mark, and throw `CannotEdit`. */
export interface Format {
  parse(text: string): Table;
  /** Sets one value, making what leads to it, and leaves every other character in place. */
  set(text: string, path: Path, value: unknown): string;
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((parent, key) => (parent as Table | null | undefined)?.[key], value);
}

/** The value inside the objects and arrays that the path goes through: `["a", 0]` gives `{ a: [value] }`. */
export function nest(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);
}

/** Whether two parsed values say the same, whatever the order of their keys. */
export function sameData(a: unknown, b: unknown): boolean {
  const sorted = (_key: string, value: unknown) =>
    isTable(value)
      ? Object.fromEntries(Object.entries(value).sort(([key], [otherKey]) => (key < otherKey ? -1 : 1)))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

/** The object that some JSON holds. Undefined if it holds something else, or does not parse. */
export function parseObject(text: string): Table | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isTable(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
