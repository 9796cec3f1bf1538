import { linesOf, markOf, marksOf, RUN_LINES } from "./marks.ts";
import type { FixedSpot } from "./schema.ts";

/** As a hunk's header has it: with a count of 0, `start` is the line before the gap. */
export interface LineRange {
  start: number;
  count: number;
}

/** The marks of one side of a change that the file's other version lacks. */
function tellingMarks(lines: string[], { start, count }: LineRange, other: Set<string>) {
  const telling = (texts: string[][]) => texts.map(markOf).find((mark) => !other.has(mark));
  const longestFirst = Array.from({ length: count }, (_, index) => start + index).sort(
    (a, b) => (lines[b]?.trim().length ?? 0) - (lines[a]?.trim().length ?? 0),
  );
  const runStarts = count === 0 ? [start - 1, start] : longestFirst.flatMap((at) => [at - 1, at - 2, at]);
  const runs = runStarts.filter((at) => at >= 0).map((at) => lines.slice(at, at + RUN_LINES));
  // A bracket or a blank line could come from any other change.
  const wordy = longestFirst.map((at) => lines.slice(at, at + 1)).filter(([line = ""]) => /[\p{L}\p{N}]/u.test(line));
  return { run: telling(runs.filter((run) => run.length === RUN_LINES)), line: telling(wordy) };
}

/** The mark that best says whether a file has one side of a spot. A line does, since it outlasts its neighbours. */
export const oldMark = ({ oldLine, oldRun }: FixedSpot) => oldLine ?? oldRun;
export const newMark = ({ newLine, newRun }: FixedSpot) => newLine ?? newRun;

/** The places where two versions of a file differ in more than indentation. `base` is the base branch's version. */
export function spotsOf(
  texts: { before: string; after: string; base: string | undefined },
  hunks: readonly { before: LineRange; after: LineRange }[],
): FixedSpot[] {
  const [before, after] = [linesOf(texts.before), linesOf(texts.after)];
  const [inBefore, inAfter] = [marksOf(before), marksOf(after)];
  const inBase = marksOf(texts.base === undefined ? [] : linesOf(texts.base));
  return hunks.flatMap((hunk) => {
    const old = tellingMarks(before, hunk.before, inAfter);
    const now = tellingMarks(after, hunk.after, inBefore);
    const spot = { oldRun: old.run, oldLine: old.line, newRun: now.run, newLine: now.line };
    if (!oldMark(spot) && !newMark(spot)) return [];
    if (inBase.has(oldMark(spot) ?? "")) return { ...spot, base: "old" };
    return inBase.has(newMark(spot) ?? "") ? { ...spot, base: "new" } : spot;
  });
}
