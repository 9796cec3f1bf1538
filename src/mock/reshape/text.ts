import { type Fields, isFields, mapFields, wordsOf } from "./data.ts";

const PROSE_KEY =
  /(^|_)(name|username|title|label|subject|headline|heading|description|summary|body|text|message|comment|notes?|bio|caption|company|street|city)$/;
/** Keys whose values an app compares, parses or looks up. */
const CODE_KEY =
  /(^|_)(ids?|uuid|guid|key|slug|sku|cursor|token|hash|sha|typename|type|kind|status|state|stage|role|level|priority|severity|tier|plan|category|variant|mode|size|gender|method|format|unit|code|currency|country|locale|lang|language|timezone|tz|colou?r|theme|icon|version|url|uri|href|src|path|date|time|at|month|day|weekday|period|sort|order|direction)$|(icon|class|type|event|field|component)_name$/;
const CODE_VALUE = /^(\w+:\S|[/#.]\S*$|[[{<]|\d{4}-\d\d|\w{3}, \d\d \w{3} \d{4}|\w{3,9} \d\d?, \d{4})|^\P{L}*$/u;
/** One word that reads like a constant or an id: `in_progress`, `PAID`, `inProgress`, `A1042`. */
const TOKEN = /^([a-z][\w.-]*|[A-Z\d_-]+|\S*\d\S*|\S+\/\S+)$/;
const EMAIL = /^[^\s@]+@[^\s@]+$/;
const PICTURE_KEY = /avatar|photo|image|picture|thumbnail|logo/;
const HEADING_KEY = /(^|_)(name|title|label|subject)$/;

const FILLER = "with a much longer ending than anybody planned for, which keeps going well past the edge";
/** Wrapping does not help with this one. */
const LONG_WORD = "Donaudampfschifffahrtsgesellschaftskapitänsmütze";

/** The values that each key has anywhere in an answer, which is all that there is to know of its schema. */
export type Samples = Map<string, unknown[]>;

export function samplesOf(value: unknown, samples: Samples = new Map()): Samples {
  if (Array.isArray(value)) for (const item of value) samplesOf(item, samples);
  for (const [key, inner] of isFields(value) ? Object.entries(value) : []) {
    if (!samples.has(key)) samples.set(key, []);
    samples.get(key)?.push(inner);
    samplesOf(inner, samples);
  }
  return samples;
}

/** Changes the text that people wrote, and leaves ids, enumerations, dates and addresses as they are. */
export function textChanges(samples: Samples) {
  const once = (judge: (values: unknown[]) => boolean) => {
    const keys = new Set([...samples].flatMap(([key, values]) => (judge(values) ? key : [])));
    return (key: string) => keys.has(key);
  };
  const isEnumeration = once(
    (values) =>
      values.length > 3 &&
      new Set(values).size <= values.length / 2 &&
      values.every((value) => typeof value === "string" && /^\S+$/.test(value)),
  );
  const isNullable = once((values) => values.includes(null));

  function isProse(value: unknown, key: string): value is string {
    const words = wordsOf(key);
    if (typeof value !== "string" || CODE_KEY.test(words) || CODE_VALUE.test(value)) return false;
    return PROSE_KEY.test(words) || EMAIL.test(value) || !(TOKEN.test(value) || isEnumeration(key));
  }

  function long(value: unknown, key = ""): unknown {
    if (Array.isArray(value)) return value.map((item) => long(item, key));
    if (isFields(value)) return mapFields(value, long);
    if (!isProse(value, key)) return value;
    if (EMAIL.test(value)) return value.replace("@", ".with.a.much.longer.address.than.anybody.planned.for@");
    return `${value} ${LONG_WORD} ${FILLER}${value.length > FILLER.length ? ` ${value} ${value}` : ""}`;
  }

  function sparseFields(fields: Fields, inItem: boolean): Fields {
    const prose = Object.keys(fields).filter((key) => isProse(fields[key], key));
    // Something has to be left to know the record by.
    const heading = prose.find((key) => HEADING_KEY.test(wordsOf(key))) ?? prose[0];
    return mapFields(fields, (value, key) => {
      if (key === heading || /^(id|cursor|node)$/.test(wordsOf(key))) return sparse(value, inItem);
      if (isNullable(key)) return null;
      if (inItem && Array.isArray(value)) return [];
      const isPicture = typeof value === "string" && PICTURE_KEY.test(wordsOf(key)) && value.includes("/");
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
