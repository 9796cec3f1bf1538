import { type DataFields, isFields, mapFields, snakeCase } from "./data.ts";

/** The id that each made-up id was copied from. */
export type IdAliases = Map<string, string>;

const PRIMARY_ID = ["id", "uuid", "guid", "pk"];
const OWN_ID = [...PRIMARY_ID, "uid", "key", "slug", "cursor", "sku"];
/** Objects that are the item itself, in GraphQL's connections and in JSON:API. */
const WRAPPED = ["node", "attributes"];
const NUMBER_STEP = 100_000;
const HEX_OR_UUID = /^[\da-f-]{12,}$/i;
const ULID = /^[\dA-Z]{26}$/;
/** The three characters before the last seven. Ids that were made one after another differ at one end or the other. */
const MIDDLE = /\w{3}(?=\w{7}$)/;

export const hasId = (fields: DataFields) => Object.keys(fields).some((key) => PRIMARY_ID.includes(snakeCase(key)));

/** An id of the same type and form, different for each round, and clear of those that real items are likely to have. */
function copyId(id: unknown, round: number): unknown {
  if (typeof id === "number") return id + round * NUMBER_STEP;
  if (typeof id === "bigint") return id + BigInt(round * NUMBER_STEP);
  if (typeof id !== "string") return id;
  if (/^\d+$/.test(id)) return String(copyId(BigInt(id), round)).padStart(id.length, "0");
  if (!HEX_OR_UUID.test(id) && !ULID.test(id)) return `${id}-copy${round}`;
  // The new characters are digits, which are valid in both hex and ULIDs.
  const shifted = (text: string) => String((Number.parseInt(text, 36) + round) % 1_000).padStart(3, "0");
  return id.replace(MIDDLE, shifted);
}

/** `idKey` is the field that names items which have no `id`, such as `orderId`. */
function copyItem(item: unknown, round: number, aliases: IdAliases, idKey?: string): unknown {
  if (!isFields(item)) return item;
  return mapFields(item, (value, key) => {
    if (WRAPPED.includes(key)) return copyItem(value, round, aliases);
    if (key !== idKey && !OWN_ID.includes(snakeCase(key))) return value;
    const id = copyId(value, round);
    if (id !== value) aliases.set(String(id), String(value));
    return id;
  });
}

/** The items, repeated until there are `length`, each with an id of its own. */
export function repeated(items: unknown[], length: number, aliases: IdAliases): unknown[] {
  const [first] = items;
  const isDistinct = (key: string) =>
    new Set(items.map((item) => (item as DataFields | null)?.[key])).size === items.length;
  const keys = isFields(first) && !hasId(first) ? Object.keys(first) : [];
  const idKey = keys.find((key) => snakeCase(key).endsWith("_id") && isDistinct(key));
  return Array.from({ length }, (_, at) => {
    const round = Math.floor(at / items.length);
    return round ? copyItem(items[at % items.length], round, aliases, idKey) : items[at];
  });
}
