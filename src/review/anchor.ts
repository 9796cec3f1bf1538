import * as z from "zod/mini";

const text = z.optional(z.string());

export const boxSchema = z.looseObject({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});

const codePlaceSchema = z.looseObject({
  source: z.string(),
  /** The component that is used there, if the tag is no plain element. */
  name: text,
  /** The component in which the tag is written. */
  component: text,
  blob: text,
});

const rungs = {
  key: text,
  /** The element's own tag, as `path:line:column` from the repository's root. */
  source: text,
  component: text,
  quote: z.optional(z.looseObject({ exact: z.string(), prefix: text, suffix: text, offset: z.optional(z.number()) })),
  selector: text,
  /** Where the fix goes, if not at `source`: the use of a library's component, or of a wrapper. */
  place: z.optional(codePlaceSchema),
  /** The wrapper that was passed over for `place`. */
  definedAt: z.optional(codePlaceSchema),
  /** The uses around that, nearest first: which of a shared component's was meant. */
  usedAt: z.optional(z.array(codePlaceSchema)),
  /** Set when the reviewer selected the quote itself, not the element around it. */
  selection: z.optional(z.boolean()),
  /** What the element looked like. Only `anchor/` reads it, and it checks the shape itself. */
  fingerprint: z.optional(z.unknown()),
};

export const anchorSchema = z.looseObject({
  ...rungs,
  /** The commit that `source` was read from, where the comment was pinned again on another than its own. */
  commit: text,
  /** Git's name for the file that `source` was read from, where a dev server served it with uncommitted edits. */
  blob: text,
  /** In place of a fingerprint that had withheld words: hashes of the other words that only the element's row has. */
  rowWords: z.optional(z.array(z.number())),
  /** In fractions of the element's box. */
  region: z.optional(boxSchema),
  members: z.optional(z.array(z.looseObject({ anchor: z.looseObject(rungs) }))),
});

/** Every way known to find an element again. With no rungs, it stands for the whole page. */
export type Anchor = z.infer<typeof anchorSchema>;
export type CodePlace = z.infer<typeof codePlaceSchema>;
export type Box = z.infer<typeof boxSchema>;
