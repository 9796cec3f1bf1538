import { type DataFields, isFields, mapFields, snakeCase } from "./data.ts";
import { isEmail, isProse, lastWordOf } from "./prose.ts";

const PICTURE_KEY = /avatar|photo|image|picture|thumbnail|logo/;
const HEADING_WORDS = ["name", "title", "label", "subject"];
const NEVER_OPTIONAL = ["id", "cursor", "node"];
const MIN_ENUMERATION_SAMPLES = 4;

const FILLER = "with a much longer ending than anybody planned for, which keeps going well past the edge";
/** Wrapping does not help with this one. */
const LONG_WORD = "Donaudampfschifffahrtsgesellschaftskapitänsmütze";

/** The values that each key has anywhere in an answer, which is all that there is to know of its schema. */
export type FieldSamples = Map<string, unknown[]>;

export function samplesOf(value: unknown, samples: FieldSamples = new Map()): FieldSamples {
  if (Array.isArray(value)) for (const item of value) samplesOf(item, samples);
  for (const [key, inner] of isFields(value) ? Object.entries(value) : []) {
    if (!samples.has(key)) samples.set(key, []);
    samples.get(key)?.push(inner);
    samplesOf(inner, samples);
  }
  return samples;
}

/** Whether the values are single words that repeat, as those of a status do. */
function isEnumeration(values: unknown[]): boolean {
  return (
    values.length >= MIN_ENUMERATION_SAMPLES &&
    new Set(values).size <= values.length / 2 &&
    values.every((value) => typeof value === "string" && /^\S+$/.test(value))
  );
}

function keysWhere(samples: FieldSamples, test: (values: unknown[]) => boolean): Set<string> {
  return new Set([...samples].filter(([, values]) => test(values)).map(([key]) => key));
}

/** Changes the text that people wrote, and leaves ids, enumerations, dates and addresses as they are. */
export function textChanges(samples: FieldSamples) {
  const enumerations = keysWhere(samples, isEnumeration);
  const nullable = keysWhere(samples, (values) => values.includes(null));

  function long(value: unknown, key = ""): unknown {
    if (Array.isArray(value)) return value.map((item) => long(item, key));
    if (isFields(value)) return mapFields(value, long);
    if (!isProse(value, key, enumerations.has(key))) return value;
    if (isEmail(value)) return value.replace("@", ".with.a.much.longer.address.than.anybody.planned.for@");
    return `${value} ${LONG_WORD} ${FILLER}${value.length > FILLER.length ? ` ${value} ${value}` : ""}`;
  }

  function sparseFields(fields: DataFields, inItem: boolean): DataFields {
    const prose = Object.keys(fields).filter((key) => isProse(fields[key], key, enumerations.has(key)));
    // One text is kept, so that the reviewer can still tell the records apart.
    const heading = prose.find((key) => HEADING_WORDS.includes(lastWordOf(snakeCase(key)))) ?? prose[0];
    return mapFields(fields, (value, key) => {
      if (key === heading || NEVER_OPTIONAL.includes(snakeCase(key))) return sparse(value, inItem);
      if (nullable.has(key)) return null;
      if (inItem && Array.isArray(value)) return [];
      const isPicture = typeof value === "string" && PICTURE_KEY.test(snakeCase(key)) && value.includes("/");
      return prose.includes(key) || isPicture ? "" : sparse(value, inItem);
    });
  }

  /** Takes out what looks optional. Only a field that the answer shows to be nullable becomes null. */
  function sparse(value: unknown, inItem = false): unknown {
    if (Array.isArray(value)) return value.map((item) => sparse(item, true));
    return isFields(value) ? sparseFields(value, inItem) : value;
  }

  return { long, sparse };
}
