import { CONTEXT_LINES, linesOf, type Marks, markOf, marksOf, runsOf, type Tokens, tokensOfLines } from "./marks.ts";
import type { FixedSpot } from "./schema.ts";

/** The lengths to try. The shortest that tells a place from all others is the least likely to be edited later. */
const RUN_LENGTHS = [4, 6, 9, 14, 22, 35, 55, 90, 150, 250];
const TRACE_LENGTH = 2;
/** More would not fit in a resolve's record. */
const MAX_HUNKS = 8;

/** The lines from `start` up to `end`, which is not one of them. */
export interface LineRange {
  start: number;
  end: number;
}

type Both<T> = { before: T; after: T };

/** A version of a file, with its runs kept by their length. */
function versionOf(text: string, isExact: boolean) {
  const tokens = tokensOfLines(linesOf(text), isExact);
  const known = new Map<number, number[]>();
  function runs(count: number): number[] {
    if (!known.has(count)) known.set(count, runsOf(tokens, count));
    return known.get(count) ?? [];
  }
  return { ...tokens, runs };
}

type Version = ReturnType<typeof versionOf>;

/** A change's first tokens that differ, or with a `step` of -1 its last. */
interface Border extends Both<number> {
  step: 1 | -1;
}

const firstTokenFrom = ({ lines }: Tokens, line: number) => lines.findLastIndex((each) => each < line) + 1;

/** Both ends of a hunk, without what its two sides have in common. None if they differ only in their layout. */
function bordersOf({ before, after }: Both<Version>, hunk: Both<LineRange>): Border[] {
  const [oldStart, oldEnd] = [firstTokenFrom(before, hunk.before.start), firstTokenFrom(before, hunk.before.end)];
  const [newStart, newEnd] = [firstTokenFrom(after, hunk.after.start), firstTokenFrom(after, hunk.after.end)];
  if (`${before.hashes.slice(oldStart, oldEnd)}` === `${after.hashes.slice(newStart, newEnd)}`) return [];
  const borders: Border[] = [
    { before: oldStart, after: newStart, step: 1 },
    { before: oldEnd - 1, after: newEnd - 1, step: -1 },
  ];
  for (const border of borders) {
    while (border.before in before.hashes && before.hashes[border.before] === after.hashes[border.after]) {
      border.before += border.step;
      border.after += border.step;
    }
  }
  return borders;
}

/** The run that ends in a border's token, or for the far end of a change begins with it. */
function runAt(version: Version, token: number, count: number, step: 1 | -1) {
  const start = step === 1 ? token - count + 1 : token;
  const run = version.runs(count)[start];
  if (run === undefined) return undefined;
  const lineCount = (version.lines[start + count - 1] ?? 0) - (version.lines[start] ?? 0);
  return { run, mark: markOf(version, count, run), fitsInDiff: lineCount <= CONTEXT_LINES };
}

/** The run at a border if only that change were undone. It is not the old one where it takes in another change. */
function undoneMark({ before, after }: Both<Version>, border: Border, count: number): string | undefined {
  const start = border.step === 1 ? border.after - count + 1 : border.after;
  const hashes = after.hashes.slice(start, start + count).with(border.after - start, before.hashes[border.before] ?? 0);
  const [run = 0] = runsOf({ ...after, hashes }, count);
  return after.runs(count).includes(run) ? undefined : markOf(after, count, run);
}

/** The short mark of what a change replaced, and how often the base branch has it where the fixed file does not. */
function traceAt(
  { before, after }: Both<Version>,
  border: Border,
  inBase: Marks,
  isInBase: boolean,
): Pick<FixedSpot, "trace" | "traces"> {
  const trace = runAt(before, border.before, TRACE_LENGTH, border.step);
  if (!trace) return {};
  const gone = inBase.count(trace.mark) - after.runs(TRACE_LENGTH).filter((run) => run === trace.run).length;
  return gone > 0 || isInBase ? { trace: trace.mark, ...(gone > 1 && { traces: gone }) } : {};
}

function spotAt({ before, after }: Both<Version>, border: Border, inBase: Marks | undefined): FixedSpot[] {
  const { step } = border;
  const reach = step === 1 ? Math.min(border.before, border.after) + 1 : before.hashes.length - border.before;
  for (const count of new Set(RUN_LENGTHS.map((length) => Math.min(length, reach)))) {
    const [old, now] = [runAt(before, border.before, count, step), runAt(after, border.after, count, step)];
    if (!old || !now) break;
    const isOnlyIn = (own: Version, other: Version, run: number) =>
      own.runs(count).indexOf(run) === own.runs(count).lastIndexOf(run) && !other.runs(count).includes(run);
    if (!isOnlyIn(before, after, old.run) || !isOnlyIn(after, before, now.run)) continue;

    const undone = undoneMark({ before, after }, border, count);
    const spot = { old: old.mark, new: now.mark, ...(undone !== old.mark && { undone }) };
    if (!inBase) return [spot];
    if (!old.fitsInDiff || !now.fitsInDiff) {
      return [{ ...spot, ...traceAt({ before, after }, border, inBase, inBase.has(old.mark)) }];
    }
    const base = (["old", "new"] as const).find((side) => inBase.has(spot[side]));
    return [base ? { ...spot, base } : spot];
  }
  return [];
}

/**
 * The places where two versions of a file differ in more than their layout, in the order of `hunks`. Each hunk gives
 * up to two, so that an edit beside one end leaves the other. `base` is the base branch's version, where that is known.
 */
export function spotsOf(texts: Both<string> & { base: string | undefined }, hunks: readonly Both<LineRange>[]) {
  const inBase = texts.base === undefined ? undefined : marksOf(linesOf(texts.base));
  for (const isExact of [false, true]) {
    const versions = { before: versionOf(texts.before, isExact), after: versionOf(texts.after, isExact) };
    const borders: Border[] = [];
    for (const hunk of hunks) if (borders.length < 2 * MAX_HUNKS) borders.push(...bordersOf(versions, hunk));
    if (borders.length > 0) return borders.flatMap((border) => spotAt(versions, border, inBase));
  }
  return [];
}
