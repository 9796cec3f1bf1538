export type DataFields = Record<string, unknown>;

/** Dates, maps and the like, which superjson carries, are values and not records. */
export const isFields = (value: unknown): value is DataFields =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

export const mapFields = (fields: DataFields, change: (value: unknown, key: string) => unknown): DataFields =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));

/** A key in lower case with `_` between its words, however the API spells it. */
export const snakeCase = (key: string) =>
  key
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[^a-z\d]+/gi, "_")
    .replace(/^_/, "")
    .toLowerCase();
