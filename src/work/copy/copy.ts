import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type GitPlace, gitBytes, gitList, gitText, MAPLES_IDENTITY, withIndex } from "../git.ts";
import type { WorkRun } from "../run/run-file.ts";

// The agent edits a copy of the checkout, so that whatever changes in the copy is the agent's, and whatever changes in
// the checkout is a person's. The copy's *base* is what it held at the start, or at the last commit of a fix.

/** An untracked file that is larger than this is no source code, and is not worth copying for every run. */
const MAX_UNTRACKED_BYTES = 1024 * 1024;
/** More than this are a folder that somebody forgot to ignore. */
const MAX_UNTRACKED_FILES = 2_000;

const baseFile = ({ folder }: WorkRun) => join(folder, "base");
const headFile = ({ folder }: WorkRun) => join(folder, "head");
const indexFile = ({ folder }: WorkRun) => join(folder, "index");

/** With an index of Maple's own and the checkout's git folder, so that nothing in the copy can configure git. */
function inCopy(run: WorkRun): GitPlace {
  return withIndex({ cwd: run.copy, variables: { GIT_DIR: run.gitFolder, GIT_WORK_TREE: run.copy } }, indexFile(run));
}

export const baseOf = (run: WorkRun) => readFile(baseFile(run), "utf8");
/** The commit that was checked out when the copy was made. */
export const startOf = (run: WorkRun) => readFile(headFile(run), "utf8");
export const setBase = (run: WorkRun, tree: string) => writeFileAtomic(baseFile(run), tree);

/** What the copy holds now, as a tree. */
export async function treeOfCopy(run: WorkRun): Promise<string> {
  await gitBytes(inCopy(run), "add", "--all");
  return gitText(inCopy(run), "write-tree");
}

/** Removes whatever is at a path of the copy, and gives the path with real folders above it, never links. */
async function cleared({ copy }: WorkRun, path: string): Promise<string> {
  let folder = copy;
  for (const name of path.split("/").slice(0, -1)) {
    folder = join(folder, name);
    if ((await lstat(folder).catch(() => undefined))?.isDirectory() === false) await rm(folder);
  }
  const file = join(copy, path);
  await rm(file, { recursive: true, force: true });
  await mkdir(dirname(file), { recursive: true });
  return file;
}

/** The reviewer sees the checkout with its uncommitted edits, and a comment's lines are those of the edited files. */
async function copyUncommitted(run: WorkRun): Promise<void> {
  const options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
  let untracked = 0;
  for (const entry of await gitList({ cwd: run.root }, "status", ...options)) {
    const path = entry.slice("?? ".length);
    const source = join(run.root, path);
    const stats = await lstat(source).catch(() => undefined);
    if (entry.startsWith("??")) {
      const mayBeSource = stats?.isFile() && stats.size <= MAX_UNTRACKED_BYTES && !/(^|\/)node_modules\//.test(path);
      if (!mayBeSource || ++untracked > MAX_UNTRACKED_FILES) continue;
    }
    const target = await cleared(run, path);
    if (!stats || stats.isDirectory()) continue;
    await cp(source, target, { verbatimSymlinks: true }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ENOENT") throw error;
    });
  }
}

/** As a link that leads out of the copy, where no client lets its agent write, by whichever name it gives the file. */
async function addReadOnly(run: WorkRun, path: string, text: string): Promise<void> {
  const [link, file] = [await cleared(run, path), join(run.folder, "files", path)];
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
  // Windows lets few users make links.
  await symlink(file, link).catch(() => writeFile(link, text));
}

/** Fills the run's copy. `files` are put in it too, by their paths from its top, and are part of no fix. */
export async function makeCopy(run: WorkRun, files: Record<string, string>): Promise<void> {
  await gitBytes({ cwd: run.root }, "worktree", "add", "--force", "--detach", "--no-checkout", run.copy, "HEAD");
  const own = { cwd: run.copy, variables: MAPLES_IDENTITY };
  await writeFile(headFile(run), await gitText(own, "rev-parse", "HEAD"));
  await gitBytes(own, "read-tree", "--reset", "-u", "--no-recurse-submodules", "HEAD");
  await copyUncommitted(run);
  for (const [path, text] of Object.entries(files)) await addReadOnly(run, path, text);

  // With all of that committed in the copy, `git diff` there shows an agent its own edits alone.
  await gitBytes(own, "add", "--all");
  const tree = await gitText(own, "write-tree");
  const start = await gitText(own, "commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", "Uncommitted edits", tree);
  await gitBytes(own, "update-ref", "--no-deref", "HEAD", start);
  const index = await gitText(own, "rev-parse", "--path-format=absolute", "--git-path", "index");
  await cp(index, indexFile(run), { preserveTimestamps: true });
  await setBase(run, tree);
}

/** The agent's edits that are not committed, for `git apply`. */
export async function pendingPatch(run: WorkRun): Promise<Buffer | undefined> {
  if (!existsSync(baseFile(run)) || !existsSync(run.copy)) return undefined;
  // Only Maple uses this index, so a lock on it is from a process that was killed.
  await rm(`${indexFile(run)}.lock`, { force: true });
  const trees = [await baseOf(run), await treeOfCopy(run)];
  const patch = await gitBytes({ cwd: run.root }, "diff-tree", "-r", "--patch", "--binary", ...trees);
  return patch.length > 0 ? patch : undefined;
}

export async function removeCopy({ root, copy }: WorkRun): Promise<void> {
  await rm(copy, { recursive: true, force: true, maxRetries: 5 });
  // This fails for a copy that git never came to know.
  await gitBytes({ cwd: root }, "worktree", "remove", "--force", "--force", copy).catch(() => {});
}
