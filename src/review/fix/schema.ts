import * as z from "zod/mini";

const text = z.optional(z.string());

/**
 * One place that a fix changed. Each field is the hash of some text that only one side has: the widest run of up to
 * three lines around the place, or one line of it.
 */
const spotSchema = z.looseObject({
  oldRun: text,
  oldLine: text,
  newRun: text,
  newLine: text,
  /** Which side the base branch had: `old`, `new` or `neither`. Absent where git could not say. */
  base: text,
});

const fixedFileSchema = z.looseObject({
  path: z.string(),
  /** The starts of the blobs before and after. A file that the fix added has no `from`, and one that it deleted no `to`. */
  from: text,
  to: text,
  /** Which of the two the base branch had, as for a spot. */
  base: text,
  spots: z.optional(z.array(spotSchema)),
});

/** What the gate looks for in a pull request. It holds hashes, and none of the code. */
export const fixSchema = z.looseObject({
  /** The start of the resolve's `sha`. Other writers keep fields that they do not know, even for their own resolve. */
  commit: z.string(),
  /** A hash of the commit's author, and when it was written. A rebase or an amend keeps both. */
  author: text,
  authoredAt: text,
  /** Absent where git did not know the commit. */
  files: z.optional(z.array(fixedFileSchema)),
});

export type Fix = z.infer<typeof fixSchema>;
export type FixedFile = z.infer<typeof fixedFileSchema>;
export type FixedSpot = z.infer<typeof spotSchema>;

const COMMIT_CHARS = 12;

/** A fix of which only the commit's name is known, so that the pull request must have that very commit. */
export const unknownFix = (sha: string): Fix => ({ commit: sha.slice(0, COMMIT_CHARS) });
