import { diffArrays } from "diff";

export interface FollowedLine {
  line: number;
  /** `edited` and `removed` give the nearest line to where it was. */
  fate: "kept" | "edited" | "removed";
}

const DIFF_TIMEOUT_MS = 2_000;
/** The share of words that a rewritten line must keep to be taken for the same one. */
const MIN_LIKENESS = 0.3;

const wordsOf = (line: string) => new Set(line.match(/<?[\p{L}\p{N}_-]+/gu));

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared || 1);
}

/** Where a line, counted from 1, has gone between two versions of a file. Indentation does not count as an edit. */
export function followLine(before: readonly string[], after: readonly string[], line: number): FollowedLine {
  const [old, now] = [before.map((text) => text.trim()), after.map((text) => text.trim())];
  const wanted = old[line - 1] ?? "";
  const parts = diffArrays(old, now, { timeout: DIFF_TIMEOUT_MS }) ?? [
    { added: false, removed: true, count: old.length },
    { added: true, removed: false, count: now.length },
  ];

  const added: number[] = [];
  let [oldAt, nowAt] = [0, 0];
  let hunk = { start: 0, end: 0 };
  for (const [index, part] of parts.entries()) {
    const holdsLine = !part.added && line > oldAt && line <= oldAt + part.count;
    if (holdsLine && !part.removed) return { line: nowAt + line - oldAt, fate: "kept" };
    if (holdsLine) hunk = { start: nowAt, end: nowAt + (parts[index + 1]?.added ? (parts[index + 1]?.count ?? 0) : 0) };
    for (let offset = 0; part.added && offset < part.count; offset++) added.push(nowAt + offset);
    if (!part.added) oldAt += part.count;
    if (!part.removed) nowAt += part.count;
  }

  const [moved, twin] = added.filter((index) => now[index] === wanted);
  const wasUnique = old.indexOf(wanted) === old.lastIndexOf(wanted);
  if (moved !== undefined && twin === undefined && wasUnique) return { line: moved + 1, fate: "kept" };

  const words = wordsOf(wanted);
  let best = { index: -1, score: MIN_LIKENESS };
  for (let index = hunk.start; index < hunk.end; index++) {
    const score = likeness(words, wordsOf(now[index] ?? ""));
    if (score > best.score) best = { index, score };
  }
  if (best.index >= 0) return { line: best.index + 1, fate: "edited" };
  return {
    line: Math.max(1, Math.min(hunk.start + 1, now.length)),
    fate: hunk.end > hunk.start ? "edited" : "removed",
  };
}
