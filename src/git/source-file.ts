import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { git, gitLine } from "./run.ts";

/** Anything larger was not written by hand. */
const MAX_SOURCE_BYTES = 4 * 1024 * 1024;
export const OBJECT_NAME = /^[0-9a-f]{7,64}$/i;

async function isListed(root: string, path: string): Promise<boolean> {
  if (path.includes("\0") || isAbsolute(path) || path.split(/[\\/]/).includes("..")) return false;
  const listed = await git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", path);
  return listed?.split("\0").includes(path) ?? false;
}

/** Reads a file of the working tree. The path comes from a browser, so only a file that git lists is read. */
export async function readSourceFile(root: string, path: string): Promise<string | undefined> {
  if (!(await isListed(root, path))) return undefined;
  const real = await realpath(join(root, path)).catch(() => undefined);
  if (!real) return undefined;
  const target = relative(await realpath(root), real).replaceAll(sep, "/");
  // A tracked link may lead to `.env` or into `.git`, so its target has to be listed too.
  if (target !== path && !(await isListed(root, target))) return undefined;
  const info = await stat(real);
  if (!info.isFile() || info.size > MAX_SOURCE_BYTES) return undefined;
  return new TextDecoder().decode(await readFile(real));
}

export async function readAtCommit(root: string, commit: string, path: string): Promise<string | undefined> {
  if (!OBJECT_NAME.test(commit) || path.includes("\0")) return undefined;
  return git(root, "cat-file", "blob", `${commit}:${path}`);
}

export async function readBlob(root: string, blob: string): Promise<string | undefined> {
  return OBJECT_NAME.test(blob) ? git(root, "cat-file", "blob", blob) : undefined;
}

/** Keeps a file with uncommitted edits in git's object store, where no ref points to it, and gives its name. */
export async function keepIfEdited(root: string, path: string): Promise<string | undefined> {
  if ((await readSourceFile(root, path)) === undefined) return undefined;
  const edited = await gitLine(root, "status", "--porcelain", "--untracked-files=all", "--", path);
  return edited && gitLine(root, "hash-object", "-w", "--", path);
}
