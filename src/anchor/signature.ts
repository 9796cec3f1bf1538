import type { Facets } from "./facets.ts";
import { mix } from "./tokens.ts";

/** Fingerprints store the parts in this order. */
export const SIGNATURE_PARTS = ["text", "look", "before", "after", "cell", "row", "heading"] as const;

export type SignaturePart = (typeof SIGNATURE_PARTS)[number];

/** A few short hashes that tell an element from its look-alikes. A part is 0 if the element has no such thing. */
export type ElementSignature = Record<SignaturePart, number>;

/** Each part is stored as two characters of base 36. */
const PART_RANGE = 36 ** 2;

const partOf = (tokens: number[]) => (tokens.length ? 1 + (mix(...tokens) % (PART_RANGE - 1)) : 0);

export function signatureOf(facets: Facets): ElementSignature {
  const { tag, names, traits, classes, inside, around } = facets;
  return {
    text: partOf(facets.text),
    look: partOf([...tag, ...names, ...traits, ...classes, ...inside]),
    before: partOf(facets.before),
    after: partOf(facets.after),
    cell: partOf(around.slice(0, 1)),
    row: partOf(around.slice(1, 2)),
    heading: partOf(facets.heading),
  };
}

/** Whether two elements have the same text and look, and the same text in the rest of their cell or card. */
export const areTwins = (a: Partial<ElementSignature>, b: ElementSignature) =>
  a.text === b.text && a.look === b.look && a.cell === b.cell;
