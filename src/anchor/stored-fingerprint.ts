import { FACETS } from "./facets.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { type ElementSignature, SIGNATURE_PARTS } from "./signature.ts";

export const VERSION = 1;
export const RADIX = 36;
/** How many characters each sort of number is stored in. */
export const COUNT_CHARS = 1;
export const SIGNATURE_PART_CHARS = 2;
export const SHORT_TEXT_CHARS = 3;
export const TOKEN_CHARS = 4;

const pack = (numbers: number[], chars: number) =>
  numbers.map((number) => number.toString(RADIX).padStart(chars, "0")).join("");

const packLists = (lists: number[][]) => lists.map((tokens) => pack(tokens, TOKEN_CHARS)).join(" ");

function packSignature(signature: Partial<ElementSignature>): string {
  const parts = SIGNATURE_PARTS.map((part) => signature[part] ?? 0);
  return pack(parts, SIGNATURE_PART_CHARS);
}

/** The form in which an anchor holds a fingerprint. */
export function writeFingerprint(fingerprint: Fingerprint) {
  const { facets, shared, rivals, texts, wording, box, scope, keys, instances, record, rows, row } = fingerprint;
  const counts = FACETS.map((facet) => shared[facet]);
  return {
    version: VERSION,
    facets: packLists(FACETS.map((facet) => facets[facet])),
    shared: pack(counts, COUNT_CHARS),
    rivals: rivals.map(packSignature).join(" "),
    texts: pack(texts, SHORT_TEXT_CHARS),
    wording: pack(wording, TOKEN_CHARS),
    box: [box.x, box.y, box.width, box.height, box.viewportWidth],
    scope,
    keys,
    instances,
    marks: packLists([record.titles, record.texts, record.numbers, ...rows]),
    row: packLists(row),
  };
}
