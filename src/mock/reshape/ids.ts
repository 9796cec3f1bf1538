import { type Fields, isFields, mapFields, wordsOf } from "./data.ts";

/** The id that each made-up id was copied from. */
export type Aliases = Map<string, string>;

const OWN_ID = /^(id|uuid|guid|uid|pk|key|slug|cursor|sku)$/;
/** Objects that are the item itself, in GraphQL's connections and in JSON:API. */
const WRAPPED = /^(node|attributes)$/;

export const hasId = (fields: Fields) => Object.keys(fields).some((key) => /^(id|uuid|guid|pk)$/.test(wordsOf(key)));

/** An id of the same type and form, different for each round, and clear of those that real items are likely to have. */
function copyId(id: unknown, round: number): unknown {
  if (typeof id === "number") return id + round * 100_000;
  if (typeof id === "bigint") return id + BigInt(round * 100_000);
  if (typeof id !== "string") return id;
  if (/^\d+$/.test(id)) return String(copyId(BigInt(id), round)).padStart(id.length, "0");
  const hex = /^[\da-f-]{12,}$/i.test(id);
  if (!hex && !/^[\dA-Z]{26}$/.test(id)) return `${id}-copy${round}`;
  // In the middle, since ids made one after another differ at one end or the other. Digits suit hex and ULIDs alike.
  const shifted = (text: string) => String((Number.parseInt(text, 36) + round) % 1_000).padStart(3, "0");
  return id.replace(/\w{3}(?=\w{7}$)/, shifted);
}

/** `idKey` is the field that names items which have no `id`, such as `orderId`. */
function copyItem(item: unknown, round: number, aliases: Aliases, idKey?: string): unknown {
  if (!isFields(item)) return item;
  return mapFields(item, (value, key) => {
    if (WRAPPED.test(key)) return copyItem(value, round, aliases);
    if (key !== idKey && !OWN_ID.test(wordsOf(key))) return value;
    const id = copyId(value, round);
    if (id !== value) aliases.set(String(id), String(value));
    return id;
  });
}

/** The items, repeated until there are `length`, each with an id of its own. */
export function repeated(items: unknown[], length: number, aliases: Aliases): unknown[] {
  const [first] = items;
  const isDistinct = (key: string) =>
    new Set(items.map((item) => (item as Fields | null)?.[key])).size === items.length;
  const keys = isFields(first) && !hasId(first) ? Object.keys(first) : [];
  const idKey = keys.find((key) => /_id$/.test(wordsOf(key)) && isDistinct(key));
  return Array.from({ length }, (_, at) => {
    const round = Math.floor(at / items.length);
    return round ? copyItem(items[at % items.length], round, aliases, idKey) : items[at];
  });
}
