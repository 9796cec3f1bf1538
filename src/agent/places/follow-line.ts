import { diffArrays } from "diff";

export interface FollowedLine {
  line: number;
  /** `edited` and `removed` give the nearest line to where it was. */
  fate: "kept" | "edited" | "removed";
}

const DIFF_TIMEOUT_MS = 2_000;
/** The share of words that a rewritten line must keep to be taken for the same one. */
const MIN_LIKENESS = 0.3;

/** A tag's name keeps its `<`, so that it differs from the same word in text. */
const wordsOf = (line: string) => new Set(line.match(/<?[\p{L}\p{N}_-]+/gu));

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared || 1);
}

/** A run of lines that is in both versions, or only in one. */
interface DiffPart {
  added: boolean;
  removed: boolean;
  count: number;
}

/** A part, with the index of its first line in each version. */
interface PlacedPart extends DiffPart {
  oldStart: number;
  newStart: number;
}

function diffLines(oldLines: string[], newLines: string[]): PlacedPart[] {
  // A diff that takes too long counts as a rewrite of the whole file.
  const parts: DiffPart[] = diffArrays(oldLines, newLines, { timeout: DIFF_TIMEOUT_MS }) ?? [
    { added: false, removed: true, count: oldLines.length },
    { added: true, removed: false, count: newLines.length },
  ];
  const placed: PlacedPart[] = [];
  let oldStart = 0;
  let newStart = 0;
  for (const { added, removed, count } of parts) {
    placed.push({ added, removed, count, oldStart, newStart });
    if (!added) oldStart += count;
    if (!removed) newStart += count;
  }
  return placed;
}

const newIndexesOf = ({ newStart, count }: PlacedPart) =>
  Array.from({ length: count }, (_, offset) => newStart + offset);

/** Of the lines at these indexes, the one that is most like `wanted`, if any is enough like it. */
function mostAlike(wanted: string, lines: string[], indexes: number[]): number | undefined {
  const words = wordsOf(wanted);
  let best: number | undefined;
  let bestScore = MIN_LIKENESS;
  for (const index of indexes) {
    const score = likeness(words, wordsOf(lines[index] ?? ""));
    if (score <= bestScore) continue;
    best = index;
    bestScore = score;
  }
  return best;
}

/** Where a line, counted from 1, has gone between two versions of a file. Indentation does not count as an edit. */
export function followLine(before: readonly string[], after: readonly string[], line: number): FollowedLine {
  const oldLines = before.map((text) => text.trim());
  const newLines = after.map((text) => text.trim());
  const wanted = oldLines[line - 1] ?? "";
  const parts = diffLines(oldLines, newLines);
  const holder = parts.find(({ added, oldStart, count }) => !added && line > oldStart && line <= oldStart + count);
  if (holder && !holder.removed) return { line: holder.newStart + line - holder.oldStart, fate: "kept" };

  // A line that was the only one of its kind, and was added in one other place, has moved.
  const addedIndexes = parts.filter(({ added }) => added).flatMap(newIndexesOf);
  const [moved, ...twins] = addedIndexes.filter((index) => newLines[index] === wanted);
  const wasUnique = oldLines.indexOf(wanted) === oldLines.lastIndexOf(wanted);
  if (moved !== undefined && twins.length === 0 && wasUnique) return { line: moved + 1, fate: "kept" };

  const next = holder && parts[parts.indexOf(holder) + 1];
  const replacements = next?.added ? newIndexesOf(next) : [];
  const rewritten = mostAlike(wanted, newLines, replacements);
  if (rewritten !== undefined) return { line: rewritten + 1, fate: "edited" };
  const nearest = Math.max(1, Math.min((holder?.newStart ?? 0) + 1, newLines.length));
  return { line: nearest, fate: replacements.length > 0 ? "edited" : "removed" };
}
