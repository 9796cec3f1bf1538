import * as z from "zod/mini";

const text = z.optional(z.string());

/** One place that a fix changed: a mark that the file has only before the fix, and one that it has only after. */
const spotSchema = z.looseObject({
  old: z.string(),
  new: z.string(),
  /** What takes the place of `old` while the other changes nearby stay. */
  undone: text,
  /** `old` or `new`, if the base branch is known to have that side. */
  base: text,
  /** In place of `base` where the marks are too long for a diff to show: a short one of `old`, which the diff must touch. */
  trace: text,
  /** How many of those it must touch, where that is several because blocks that are alike were changed alike. */
  traces: z.optional(z.number()),
});

const fixedFileSchema = z.looseObject({
  path: z.string(),
  /** The starts of the blobs before and after. A file that the fix added has no `from`, and one that it deleted no `to`. */
  from: text,
  to: text,
  /** As for a spot, of the whole file. */
  base: text,
  spots: z.optional(z.array(spotSchema)),
});

/** What the gate looks for in a pull request. It holds hashes, and none of the code. */
export const fixSchema = z.looseObject({
  /** The start of the resolve's `sha`. Other writers keep fields that they do not know, even in their own resolve. */
  commit: z.string(),
  /** See `originOf`. */
  origin: text,
  /** Of an earlier attempt that other comments were resolved with too, the `new` marks or `to` blobs that are gone. */
  undoes: z.optional(z.array(z.string())),
  /** Absent where git did not know the commit. */
  files: z.optional(z.array(fixedFileSchema)),
});

export type Fix = z.infer<typeof fixSchema>;
export type FixedFile = z.infer<typeof fixedFileSchema>;
export type FixedSpot = z.infer<typeof spotSchema>;

/** How much of a commit's or a blob's hash a fix keeps. */
export const FIX_HASH_CHARS = 10;

/** A fix of which only the commit's name is known, so that the pull request must have that very commit. */
export const unknownFix = (sha: string): Fix => ({ commit: sha.slice(0, FIX_HASH_CHARS) });
