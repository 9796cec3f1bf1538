import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { git } from "./run.ts";

/** Git's names for the contents of files, by path. A deleted file has the empty name. */
export type EditedBlobs = Record<string, string>;

/** More than any one fix touches, and few enough for a command line on Windows. */
const MAX_FILES = 150;

/** The files that differ from HEAD in the working tree. */
export async function uncommittedEdits(root: string): Promise<EditedBlobs> {
  const status = await git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all");
  const paths = (status?.split("\0") ?? []).slice(0, MAX_FILES).flatMap((entry) => entry.slice(3) || []);
  const files = paths.filter((path) => existsSync(join(root, path)) && lstatSync(join(root, path)).isFile());
  const blobs = files.length ? (await git(root, "hash-object", "--", ...files))?.split("\n") : [];
  return Object.fromEntries(paths.map((path) => [path, blobs?.[files.indexOf(path)] ?? ""]));
}

/** The files that a commit changed. */
export async function editsOf(root: string, commit: string): Promise<EditedBlobs> {
  const raw = await git(root, "diff-tree", "-r", "-z", "--root", "--no-commit-id", "--end-of-options", commit);
  const entries = [...(raw ?? "").matchAll(/:\d+ \d+ \w+ (\w+) \w+\0([^\0]+)\0/g)];
  return Object.fromEntries(entries.map(([, blob = "", path]) => [path, blob.replace(/^0+$/, "")]));
}
