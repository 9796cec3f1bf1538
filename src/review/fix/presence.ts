import type { Marks } from "./marks.ts";
import type { FixedFile, FixedSpot } from "./schema.ts";

/** `unclear` where the place has neither what the fix replaced nor what it wrote, or cannot be seen. */
export type Presence = "kept" | "missing" | "unclear";

/** What can be seen of one file at a pull request's head. */
export interface FileView {
  /** Null where there is no such file, and absent where it is the base branch's. */
  blob?: string | null;
  /** The marks in view. */
  marks: Marks;
  /** Set where the view is a diff: the marks that it shows of the base branch. All else there is at the head too. */
  baseMarks?: Marks | undefined;
}

export function presenceOfSpot(spot: FixedSpot, { marks, baseMarks }: FileView): Presence {
  const has = (side: "old" | "new") =>
    marks.has(spot[side]) || (spot.base === side && baseMarks?.has(spot[side]) === false);
  const [hasOld, hasNew] = [has("old") || marks.has(spot.undone ?? ""), has("new")];
  if (hasOld !== hasNew) return hasNew ? "kept" : "missing";
  if (hasNew || !spot.trace || !baseMarks) return "unclear";
  return baseMarks.count(spot.trace) < (spot.traces ?? 1) ? "missing" : "unclear";
}

function presenceOfBlob({ from, to, base }: FixedFile, { blob }: FileView): Presence {
  const is = (side: string, start: string | undefined) =>
    blob === undefined ? base === side : (blob?.slice(0, start?.length) ?? undefined) === start;
  if (is("new", to)) return "kept";
  const isNotDeleted = !to && !!blob;
  return is("old", from) || isNotDeleted ? "missing" : "unclear";
}

/** For each spot of a fixed file, whether the head has it. A file with no spots, such as a picture, counts as one. */
export function presenceIn(file: FixedFile, view: FileView): Presence[] {
  const whole = presenceOfBlob(file, view);
  if (whole !== "unclear" || !file.spots?.length) return [whole];
  return file.spots.map((spot) => presenceOfSpot(spot, view));
}
