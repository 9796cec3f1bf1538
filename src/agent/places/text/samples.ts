import type { SearchHit } from "../../../git/search.ts";
import { readSourceFile } from "../../../git/source-file.ts";
import type { PageFiles } from "../../../review/page-files.ts";
import { linesOf } from "../excerpt.ts";

const MARKDOWN = /\.mdx?$/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** The numbers of the lines that are inside a fenced block. */
function fencedLines(text: string): Set<number> {
  const fenced = new Set<number>();
  let opening: string | undefined;
  for (const [index, line] of linesOf(text).entries()) {
    const fence = FENCE.exec(line)?.[1];
    if (!opening) opening = fence;
    else if (fence?.startsWith(opening)) opening = undefined;
    else fenced.add(index + 1);
  }
  return fenced;
}

/** Leaves out the code samples of other pages. A site's manual quotes its config and its markup, strings and all. */
export async function withoutSamples<Hit extends SearchHit>(root: string, hits: Hit[], page: PageFiles) {
  const samples = new Map<string, Set<number>>();
  for (const path of new Set(hits.map((hit) => hit.path))) {
    if (!MARKDOWN.test(path) || page.isContent(path)) continue;
    samples.set(path, fencedLines((await readSourceFile(root, path)) ?? ""));
  }
  return hits.filter(({ path, line }) => !samples.get(path)?.has(line));
}
