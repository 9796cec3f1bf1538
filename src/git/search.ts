import { git } from "./run.ts";

export interface SearchHit {
  path: string;
  line: number;
  text: string;
}

const GENERATED_FOLDER =
  /(^|\/)(node_modules|dist|build|vendor|storybook-static|\.(maple|next|nuxt|output|svelte-kit|astro|vercel))\//;
const GENERATED_FILE = /\.min\.|\.gen\.|\.d\.ts$|\.(map|snap|lock)$|-lock\.\w+$/;

/** A project does not always have git ignore these. */
const isGenerated = (path: string) => GENERATED_FOLDER.test(path) || GENERATED_FILE.test(path);

/** A longer line was written by a program. */
const MAX_LINE_CHARS = 2_000;

/** Git reads no file that it ignores and follows no link, so this finds only what `readSourceFile` would read. */
function grep(root: string, flags: string[], texts: string[], extensions: string[]): Promise<string | undefined> {
  const patterns = texts.filter((text) => text && !/\p{Cc}/u.test(text)).flatMap((text) => ["-e", text]);
  if (patterns.length === 0) return Promise.resolve(undefined);
  const options = ["--untracked", "--no-color", "--no-column", "-zIF", ...flags];
  return git(
    root,
    "--no-literal-pathspecs",
    "grep",
    ...options,
    ...patterns,
    "--",
    ...extensions.map((end) => `*.${end}`),
  );
}

interface Search {
  extensions?: string[];
  anyCase?: boolean;
  wholeWords?: boolean;
}

/** The lines of the working tree that hold any of the texts, in files that people wrote. */
export async function searchLines(root: string, texts: string[], search: Search = {}): Promise<SearchHit[]> {
  const flags = ["-n", ...(search.anyCase ? ["-i"] : []), ...(search.wholeWords ? ["-w"] : [])];
  const output = await grep(root, flags, texts, search.extensions ?? []);
  const hits: SearchHit[] = [];
  for (const [, path = "", line, text = ""] of output?.matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/gy) ?? []) {
    if (text.length <= MAX_LINE_CHARS && !isGenerated(path)) hits.push({ path, line: Number(line), text });
  }
  return hits;
}

/** The files that hold any of the texts. */
export async function searchFiles(root: string, texts: string[], extensions: string[]): Promise<string[]> {
  const output = await grep(root, ["-l"], texts, extensions);
  return output?.split("\0").filter((path) => path && !isGenerated(path)) ?? [];
}
