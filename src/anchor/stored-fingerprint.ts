import { byFacet, FACETS } from "./facets.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { type ElementSignature, SIGNATURE_PARTS } from "./signature.ts";

const VERSION = 1;
const RADIX = 36;
/** How many characters each sort of number is stored in. */
const COUNT_CHARS = 1;
const SIGNATURE_PART_CHARS = 2;
const SHORT_TEXT_CHARS = 3;
const TOKEN_CHARS = 4;
const PACKED = /^[\da-z ]{0,2000}$/;

const pack = (numbers: number[], chars: number) =>
  numbers.map((number) => number.toString(RADIX).padStart(chars, "0")).join("");

const unpack = (text: string, chars: number) =>
  Array.from({ length: text.length / chars }, (_, at) =>
    Number.parseInt(text.slice(at * chars, (at + 1) * chars), RADIX),
  );

function packSignature(signature: Partial<ElementSignature>): string {
  const parts = SIGNATURE_PARTS.map((part) => signature[part] ?? 0);
  return pack(parts, SIGNATURE_PART_CHARS);
}

function unpackSignature(text: string): Partial<ElementSignature> {
  const parts = unpack(text, SIGNATURE_PART_CHARS);
  const signature: Partial<ElementSignature> = {};
  for (const [at, part] of SIGNATURE_PARTS.entries()) signature[part] = parts[at];
  return signature;
}

/** The form in which an anchor holds a fingerprint. */
export function writeFingerprint({ facets, shared, rivals, texts, wording, box, scope, keys, instances }: Fingerprint) {
  const counts = FACETS.map((facet) => shared[facet]);
  return {
    version: VERSION,
    facets: FACETS.map((facet) => pack(facets[facet], TOKEN_CHARS)).join(" "),
    shared: pack(counts, COUNT_CHARS),
    rivals: rivals.map(packSignature).join(" "),
    texts: pack(texts, SHORT_TEXT_CHARS),
    wording: pack(wording, TOKEN_CHARS),
    box: [box.x, box.y, box.width, box.height, box.viewportWidth],
    scope,
    keys,
    instances,
  };
}

/** Reads a stored fingerprint. A damaged one, or one of another version, counts as none. */
export function readFingerprint(stored: unknown): Fingerprint | undefined {
  const { version, facets, shared, rivals, texts, wording, box, scope, keys, instances } = Object(stored);
  const isPacked = (text: unknown) => typeof text === "string" && PACKED.test(text);
  if (version !== VERSION || ![facets, shared, rivals, texts, wording].every(isPacked)) return undefined;
  if (!Array.isArray(box) || ![...box, scope, keys, instances].every(Number.isFinite)) return undefined;
  const packedFacets: string[] = facets.split(" ");
  if (packedFacets.length !== FACETS.length) return undefined;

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
  };
}
