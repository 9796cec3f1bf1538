import type { FixedFile, FixedSpot } from "./schema.ts";
import { newMark, oldMark } from "./spots.ts";

/** `unclear` where the place has neither what the fix replaced nor what it wrote, or cannot be seen. */
export type Presence = "kept" | "missing" | "unclear";

/** What can be seen of one file at a pull request's head. */
export interface FileView {
  /** Null where there is no such file, and absent where it is the base branch's. */
  blob?: string | null;
  /** The marks in view. */
  marks: Set<string>;
  /** Set where the view is a diff: the marks that it shows of the base branch. All else there is at the head too. */
  baseMarks?: Set<string> | undefined;
}

function presenceOfSpot(spot: FixedSpot, { marks, baseMarks }: FileView): Presence {
  if (marks.has(spot.oldRun ?? "")) return "missing";
  if (marks.has(spot.newRun ?? "")) return "kept";
  const has = (side: string, mark: string | undefined) =>
    mark !== undefined && (marks.has(mark) || (spot.base === side && baseMarks?.has(mark) === false));
  const [hasOld, hasNew] = [has("old", oldMark(spot)), has("new", newMark(spot))];
  if (hasOld === hasNew) return "unclear";
  return hasNew ? "kept" : "missing";
}

function presenceOfBlob({ from, to, base }: FixedFile, { blob }: FileView): Presence {
  const is = (side: string, start: string | undefined) =>
    blob === undefined ? base === side : (blob?.slice(0, start?.length) ?? undefined) === start;
  if (is("new", to)) return "kept";
  return is("old", from) ? "missing" : "unclear";
}

/** For each spot of a fixed file, whether the head has it. A file with no spots, such as a picture, counts as one. */
export function presenceIn(file: FixedFile, view: FileView): { presence: Presence; spot?: FixedSpot }[] {
  const whole = presenceOfBlob(file, view);
  if (whole !== "unclear" || !file.spots?.length) return [{ presence: whole }];
  return file.spots.map((spot) => ({ presence: presenceOfSpot(spot, view), spot }));
}
