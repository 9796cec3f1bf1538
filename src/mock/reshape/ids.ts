import { type DataFields, isFields, mapFields, snakeCase } from "./data.ts";
import { variantFor } from "./unique-fields.ts";
import { idVariant, type Variant } from "./variants.ts";

/** The id that each made-up id was copied from. */
export type IdAliases = Map<string, string>;

const PRIMARY_ID = ["id", "uuid", "guid", "pk"];
const OWN_ID = [...PRIMARY_ID, "uid", "key", "slug", "cursor", "sku", "public_id", "external_id"];
/** Objects that are the item itself, in GraphQL's connections and in JSON:API. */
const WRAPPED = ["node", "attributes"];
/** A form with few values, such as a code of two letters, may have no free one left. */
const MAX_TRIES = 1_000;

type Copier = (value: unknown, round: number) => unknown;

export const hasId = (fields: DataFields) => Object.keys(fields).some((key) => PRIMARY_ID.includes(snakeCase(key)));

const isFilled = (value: unknown) => value !== null && value !== undefined && value !== "";
const identityOf = (value: unknown) => (value instanceof Date ? value.getTime() : value);
const allDiffer = (values: unknown[]) => values.length > 0 && new Set(values.map(identityOf)).size === values.length;

/** A path's segment with the real id in place of a made-up one, encoded as the app encoded that. */
export function realSegment(segment: string, aliases: IdAliases): string {
  try {
    const encoded = aliases.get(decodeURIComponent(segment));
    return aliases.get(segment) ?? (encoded === undefined ? segment : encodeURIComponent(encoded));
  } catch {
    // No id that was made up has a broken escape.
    return segment;
  }
}

/** Copies a field's values, each to one that no item has yet. */
function valueCopier(variant: Variant, real: unknown[], aliases: IdAliases): Copier {
  const taken = new Set(real.map(identityOf));
  return (value, round) => {
    if (!isFilled(value)) return value;
    let copy = variant(value, round);
    if (copy === value) return value;
    for (let tries = 1; taken.has(identityOf(copy)) && tries < MAX_TRIES; tries++) copy = variant(value, round + tries);
    taken.add(identityOf(copy));
    if (variant === idVariant) aliases.set(String(copy), String(value));
    return copy;
  };
}

function recordCopier(records: DataFields[], aliases: IdAliases): Copier {
  const valuesOf = (key: string) => records.map((record) => record[key]).filter(isFilled);
  const keys = [...new Set(records.flatMap(Object.keys))];
  // The field that names items which have no `id`, such as `orderId`.
  const idKey = records.some(hasId)
    ? undefined
    : keys.find((key) => snakeCase(key).endsWith("_id") && allDiffer(valuesOf(key)));

  function copierOf(key: string): Copier | undefined {
    const values = valuesOf(key);
    if (WRAPPED.includes(key)) return recordCopier(values.filter(isFields), aliases);
    if (key === idKey || OWN_ID.includes(snakeCase(key))) return valueCopier(idVariant, values, aliases);
    const variant = allDiffer(values) && variantFor(key, values);
    return variant ? valueCopier(variant, values, aliases) : undefined;
  }

  const copiers = new Map(keys.map((key) => [key, copierOf(key)]));
  return (item, round) =>
    isFields(item) ? mapFields(item, (value, key) => copiers.get(key)?.(value, round) ?? value) : item;
}

function itemCopier(items: unknown[], aliases: IdAliases): Copier {
  const variant = items.every((item) => typeof item === "string") && allDiffer(items) && variantFor("name", items);
  return variant ? valueCopier(variant, items, aliases) : recordCopier(items.filter(isFields), aliases);
}

/** The items, repeated until there are `length`. What was unique among the real ones stays unique. */
export function repeated(items: unknown[], length: number, aliases: IdAliases): unknown[] {
  const copy = itemCopier(items, aliases);
  return Array.from({ length }, (_, at) => {
    const round = Math.floor(at / items.length);
    return round ? copy(items[at % items.length], round) : items[at];
  });
}
