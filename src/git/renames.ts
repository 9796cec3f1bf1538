import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gitLine, gitWith } from "./run.ts";
import { OBJECT_NAME } from "./source-file.ts";

/** Git prints a status, the old path and the new path. */
const FIELDS_PER_RENAME = 3;

async function renamed(root: string, commit: string, path: string, variables = {}): Promise<string | undefined> {
  const renames = await gitWith(variables, root, "diff", "--name-status", "-z", "-M", "--diff-filter=R", commit, "--");
  const fields = renames?.split("\0") ?? [];
  for (let start = 0; start < fields.length; start += FIELDS_PER_RENAME) {
    const [_status, oldPath, newPath] = fields.slice(start, start + FIELDS_PER_RENAME);
    if (oldPath === path) return newPath;
  }
  return undefined;
}

/** Git compares only the files in its index, so untracked files are added to a temporary copy of the index. */
async function renamedToUntracked(root: string, commit: string, path: string): Promise<string | undefined> {
  const index = await gitLine(root, "rev-parse", "--git-path", "index");
  if (!index) return undefined;
  const folder = await mkdtemp(join(tmpdir(), "maple-index-"));
  const variables = { GIT_INDEX_FILE: join(folder, "index") };
  try {
    await copyFile(resolve(root, index), variables.GIT_INDEX_FILE);
    await gitWith(variables, root, "add", "--intent-to-add", "--ignore-errors", ".");
    return await renamed(root, commit, path, variables);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Where a file has moved since a commit, whether or not the move is staged. */
export async function renamedSince(root: string, commit: string, path: string): Promise<string | undefined> {
  if (!OBJECT_NAME.test(commit)) return undefined;
  // If the index cannot be copied, the rest of the comment's context is still worth giving.
  return (await renamed(root, commit, path)) ?? renamedToUntracked(root, commit, path).catch(() => undefined);
}
