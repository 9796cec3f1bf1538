import { quickHash } from "../quick-hash.ts";

// A mark stands for a run of a file's tokens, as `<count>.<hash>`. Marks are stored, so how they are made must not change.

/** Leaves out spaces, quotes, commas, semicolons and parentheses, so that a fix outlasts a formatter. */
const LOOSE_TOKEN = /[\p{L}\p{N}_-]+|[^\s'"`,;()]/gu;
/** For a fix that changed nothing else. Its marks begin with `EXACT`. */
const EXACT_TOKEN = /[\p{L}\p{N}_-]+|\S/gu;
const EXACT = "=";
const MARK = /^(=?)(\d{1,3})\./;
const HASH_BASE = 0x1000193;

/** Stands before a file's first line and after its last, so that a run can show what was added there. */
const EDGE = "\0";

/** A file's lines between its two edges, so that the index of each is its number. */
export const linesOf = (text: string) => [EDGE, ...(text ? text.replace(/\n$/, "").split("\n") : []), EDGE];

export interface Tokens {
  isExact: boolean;
  hashes: number[];
  /** For each token, the index of its line. */
  lines: number[];
}

export function tokensOfLines(lines: readonly string[], isExact: boolean): Tokens {
  const tokens: Tokens = { isExact, hashes: [], lines: [] };
  for (const [index, line] of lines.entries()) {
    for (const token of line.match(isExact ? EXACT_TOKEN : LOOSE_TOKEN) ?? []) {
      tokens.hashes.push(Number.parseInt(quickHash(token), 36));
      tokens.lines.push(index);
    }
  }
  return tokens;
}

/** The hash of every run of `count` tokens, by where it starts. Each is rolled on from the one before. */
export function runsOf({ hashes }: Tokens, count: number): number[] {
  let leaving = 1;
  for (let step = 0; step < count; step++) leaving = Math.imul(leaving, HASH_BASE);
  const runs: number[] = [];
  let run = 0;
  for (const [index, hash] of hashes.entries()) {
    run = (Math.imul(run, HASH_BASE) + hash - Math.imul(hashes[index - count] ?? 0, leaving)) >>> 0;
    if (index + 1 >= count) runs.push(run);
  }
  return runs;
}

export const markOf = ({ isExact }: Tokens, count: number, run: number) =>
  `${isExact ? EXACT : ""}${count}.${run.toString(36)}`;

export interface Marks {
  has(mark: string): boolean;
  count(mark: string): number;
}

/** The marks of some stretches of a file. Those of each length are worked out when one is first asked for. */
export function marksOf(...stretches: readonly string[][]): Marks {
  const byKind = new Map<string, number[]>();
  function count(mark: string): number {
    const [kind, exact, length] = MARK.exec(mark) ?? [];
    if (!kind) return 0;
    const runs =
      byKind.get(kind) ?? stretches.flatMap((lines) => runsOf(tokensOfLines(lines, exact === EXACT), Number(length)));
    byKind.set(kind, runs);
    const wanted = Number.parseInt(mark.slice(kind.length), 36);
    return runs.filter((run) => run === wanted).length;
  }
  return { count, has: (mark) => count(mark) > 0 };
}

/** How many lines a diff shows on each side of a change. */
export const CONTEXT_LINES = 3;

/** The marks that a unified diff shows of the file before and after. */
export function marksOfPatch(patch: string): { before: Marks; after: Marks } {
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
