import { git } from "./run.ts";

export interface SearchHit {
  path: string;
  line: number;
  text: string;
}

const GENERATED_FOLDERS = new Set([
  "node_modules",
  "dist",
  "build",
  "vendor",
  "storybook-static",
  ".maple",
  ".next",
  ".nuxt",
  ".output",
  ".svelte-kit",
  ".astro",
  ".vercel",
]);
const GENERATED_INFIXES = [".min.", ".gen."];
const GENERATED_ENDINGS = [".d.ts", ".map", ".snap", ".lock"];
const LOCK_FILE = /-lock\.\w+$/;

/** A project does not always have git ignore these. */
function isGenerated(path: string): boolean {
  const folders = path.split("/").slice(0, -1);
  return (
    folders.some((folder) => GENERATED_FOLDERS.has(folder)) ||
    GENERATED_INFIXES.some((infix) => path.includes(infix)) ||
    GENERATED_ENDINGS.some((ending) => path.endsWith(ending)) ||
    LOCK_FILE.test(path)
  );
}

/** A longer line was written by a program. */
const MAX_LINE_CHARS = 2_000;
const CONTROL_CHARACTER = /\p{Cc}/u;
const OUTPUT_LINE = /(?<path>[^\0]+)\0(?<line>\d+)\0(?<text>[^\n]*)\n/gy;

/** Git reads no file that it ignores and follows no link, so this finds only what `readSourceFile` would read. */
function grep(root: string, flags: string[], texts: string[], extensions: string[]): Promise<string | undefined> {
  const patterns = texts.filter((text) => text && !CONTROL_CHARACTER.test(text)).flatMap((text) => ["-e", text]);
  if (patterns.length === 0) return Promise.resolve(undefined);
  // `-I` leaves out binary files.
  const options = ["--untracked", "--no-color", "--no-column", "--null", "--fixed-strings", "-I", ...flags];
  const pathspecs = extensions.map((extension) => `*.${extension}`);
  return git(root, "--no-literal-pathspecs", "grep", ...options, ...patterns, "--", ...pathspecs);
}

interface SearchOptions {
  extensions?: string[];
  anyCase?: boolean;
  wholeWords?: boolean;
}

/** The lines of the working tree that hold any of the texts, in files that people wrote. */
export async function searchLines(root: string, texts: string[], search: SearchOptions = {}): Promise<SearchHit[]> {
  const flags = ["--line-number"];
  if (search.anyCase) flags.push("--ignore-case");
  if (search.wholeWords) flags.push("--word-regexp");
  const output = await grep(root, flags, texts, search.extensions ?? []);
  const hits: SearchHit[] = [];
  for (const { groups } of output?.matchAll(OUTPUT_LINE) ?? []) {
    const { path = "", line, text = "" } = groups ?? {};
    if (text.length <= MAX_LINE_CHARS && !isGenerated(path)) hits.push({ path, line: Number(line), text });
  }
  return hits;
}

/** The files that hold any of the texts. */
export async function searchFiles(root: string, texts: string[], extensions: string[]): Promise<string[]> {
  const output = await grep(root, ["--files-with-matches"], texts, extensions);
  return output?.split("\0").filter((path) => path && !isGenerated(path)) ?? [];
}
