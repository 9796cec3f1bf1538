import { byFacet, FACETS } from "./facets.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { type ElementSignature, SIGNATURE_PARTS } from "./signature.ts";
import {
  COUNT_CHARS,
  RADIX,
  SHORT_TEXT_CHARS,
  SIGNATURE_PART_CHARS,
  TOKEN_CHARS,
  VERSION,
} from "./stored-fingerprint.ts";

const PACKED = /^[\da-z ]{0,2000}$/;

const unpack = (text: string, chars: number) =>
  Array.from({ length: text.length / chars }, (_, at) =>
    Number.parseInt(text.slice(at * chars, (at + 1) * chars), RADIX),
  );

function unpackSignature(text: string): Partial<ElementSignature> {
  const parts = unpack(text, SIGNATURE_PART_CHARS);
  const signature: Partial<ElementSignature> = {};
  for (const [at, part] of SIGNATURE_PARTS.entries()) signature[part] = parts[at];
  return signature;
}

/** Reads a stored fingerprint. A damaged one, or one of another version, counts as none. */
export function readFingerprint(stored: unknown): Fingerprint | undefined {
  const { version, facets, shared, rivals, texts, wording, box, scope, keys, instances, marks, row } = Object(stored);
  const isPacked = (text: unknown) => typeof text === "string" && PACKED.test(text);
  if (version !== VERSION || ![facets, shared, rivals, texts, wording].every(isPacked)) return undefined;
  if (!Array.isArray(box) || ![...box, scope, keys, instances].every(Number.isFinite)) return undefined;
  const packedFacets: string[] = facets.split(" ");
  if (packedFacets.length !== FACETS.length) return undefined;

  // Earlier releases stored no marks and no row.
  const unpackLists = (text: string) =>
    text && isPacked(text) ? text.split(" ").map((list) => unpack(list, TOKEN_CHARS)) : [];
  const [titles = [], viewTexts = [], numbers = [], ...rows] = unpackLists(marks);
  const counts = unpack(shared, COUNT_CHARS);
  const [x = 0, y = 0, width = 0, height = 0, viewportWidth = 0] = box;
  return {
    facets: byFacet((_facet, at) => unpack(packedFacets[at] ?? "", TOKEN_CHARS)),
    shared: byFacet((_facet, at) => counts[at] ?? 0),
    rivals: rivals ? rivals.split(" ").map(unpackSignature) : [],
    texts: unpack(texts, SHORT_TEXT_CHARS),
    wording: unpack(wording, TOKEN_CHARS),
    box: { x, y, width, height, viewportWidth },
    scope,
    keys,
    instances,
    record: { titles, texts: viewTexts, numbers },
    rows,
    row: unpackLists(row),
  };
}
