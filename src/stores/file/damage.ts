import { promises as fs } from "node:fs";
import { basename, join } from "node:path";
import { slugOf } from "../../review/slug.ts";
import { COMMENTS_FILE } from "./folder.ts";

/** What is legible of a folder's damaged comments. Without its zero bytes, that includes a file saved as UTF-16. */
async function legibleText(folder: string): Promise<string> {
  return (await fs.readFile(join(folder, COMMENTS_FILE), "utf8")).replaceAll("\0", "");
}

/** The branches that a damaged file still names. Failing that, its folder's name, which leads to the same file. */
export async function damagedBranches(folder: string): Promise<string[]> {
  const text = await legibleText(folder).catch(() => "");
  const named = [...text.matchAll(/"branch":\s*"([^"\\\p{Cc}]+)"/gu)].map(([, branch = ""]) => branch);
  const ours = new Set(named.filter((branch) => slugOf(branch) === basename(folder)));
  return ours.size > 0 ? [...ours] : [basename(folder)];
}
