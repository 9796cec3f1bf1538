import { quickHash } from "../quick-hash.ts";

// A mark is the hash of a line, or of a run of three. Marks are stored, so the way that they are made must not change.

/** Stands before a file's first line and after its last, so that a run can show what was added there. */
const EDGE = "\0";
export const RUN_LINES = 3;

/** Indentation and line endings are left out, so that a fix outlasts a formatter. */
export const markOf = (lines: readonly string[]) => quickHash(lines.map((line) => line.trim()).join("\n"));

/** A file's lines between its two edges, so that the index of each is its number. */
export const linesOf = (text: string) => [EDGE, ...(text ? text.replace(/\n$/, "").split("\n") : []), EDGE];

/** The marks of some stretches of a file. */
export function marksOf(...stretches: readonly string[][]): Set<string> {
  const marks = new Set<string>();
  for (const lines of stretches) {
    for (const [index, line] of lines.entries()) {
      marks.add(markOf([line]));
      if (index + RUN_LINES <= lines.length) marks.add(markOf(lines.slice(index, index + RUN_LINES)));
    }
  }
  return marks;
}

const CONTEXT_LINES = 3;

/** The marks that a unified diff shows of the file before and after. */
export function marksOfPatch(patch: string): { before: Set<string>; after: Set<string> } {
  const sides = { "-": [] as string[][], "+": [] as string[][] };
  for (const hunk of patch.split(/^(?=@@ )/m)) {
    const [header = "", ...rest] = hunk.split("\n");
    const rows = rest.filter((row) => /^[ +-]/.test(row));
    const isAtStart = /^@@ -[01]\b/.test(header);
    const isAtEnd = rows.length - 1 - rows.findLastIndex((row) => row[0] !== " ") < CONTEXT_LINES;
    for (const [sign, stretches] of Object.entries(sides)) {
      const lines = rows.filter((row) => row[0] === " " || row[0] === sign).map((row) => row.slice(1));
      stretches.push([...(isAtStart ? [EDGE] : []), ...lines, ...(isAtEnd ? [EDGE] : [])]);
    }
  }
  return { before: marksOf(...sides["-"]), after: marksOf(...sides["+"]) };
}

/** Names a commit by what a rebase or an amend keeps of it: its author, when it was written, and its subject. */
export function originOf(email: string, authoredAt: string, message: string): string {
  return quickHash([email.toLowerCase(), Date.parse(authoredAt), message.trim().split("\n")[0]?.trim()].join("\n"));
}
