import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { git } from "./run.ts";

/** Git's names for the contents of files, by path. A deleted file has the empty name. */
export type EditedBlobs = Record<string, string>;

/** More than any one fix touches, and few enough for a command line on Windows. */
const MAX_FILES = 150;
/** Each entry of `git status --porcelain` starts with two letters and a space. */
const STATUS_PREFIX_CHARS = 3;
/** An entry of `git diff-tree -z`: the old and new modes, the old and new blobs, a status, and the path. */
const DIFF_ENTRY = /:\d+ \d+ \w+ (?<blob>\w+) \w+\0(?<path>[^\0]+)\0/g;
const DELETED_BLOB = /^0+$/;

/** The files that differ from HEAD in the working tree. */
export async function uncommittedEdits(root: string): Promise<EditedBlobs> {
  const status = await git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all");
  const entries = status?.split("\0").filter(Boolean) ?? [];
  const paths = entries.slice(0, MAX_FILES).map((entry) => entry.slice(STATUS_PREFIX_CHARS));
  const files = paths.filter((path) => existsSync(join(root, path)) && lstatSync(join(root, path)).isFile());
  const blobs = files.length ? (await git(root, "hash-object", "--", ...files))?.split("\n") : [];
  return Object.fromEntries(paths.map((path) => [path, blobs?.[files.indexOf(path)] ?? ""]));
}

/** The files that a commit changed. */
export async function editsOf(root: string, commit: string): Promise<EditedBlobs> {
  const raw = await git(root, "diff-tree", "-r", "-z", "--root", "--no-commit-id", "--end-of-options", commit);
  const entries = [...(raw ?? "").matchAll(DIFF_ENTRY)].map(({ groups }) => {
    const { path, blob = "" } = groups ?? {};
    return [path, DELETED_BLOB.test(blob) ? "" : blob];
  });
  return Object.fromEntries(entries);
}
