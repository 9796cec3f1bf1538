import * as z from "zod/mini";

const text = z.optional(z.string());

export const boxSchema = z.looseObject({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});

const rungs = {
  key: text,
  /** `path:line:column`, from the repository's root. */
  source: text,
  component: text,
  quote: z.optional(z.looseObject({ exact: z.string(), prefix: text, suffix: text, offset: z.optional(z.number()) })),
  selector: text,
  /** The nearest tagged ancestors in other files, nearest first: which use of a shared component was meant. */
  usedAt: z.optional(z.array(z.looseObject({ source: z.string(), component: text, blob: text }))),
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
  /** In fractions of the element's box. */
  region: z.optional(boxSchema),
  members: z.optional(z.array(z.looseObject({ anchor: z.looseObject(rungs) }))),
});

/** Every way known to find an element again. With no rungs, it stands for the whole page. */
export type Anchor = z.infer<typeof anchorSchema>;
export type Box = z.infer<typeof boxSchema>;
