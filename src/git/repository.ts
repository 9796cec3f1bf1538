import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { plainCheckout } from "./plain-checkout.ts";
import { git, gitLine, gitSync } from "./run.ts";

export interface Repository {
  /** The top of the worktree that was asked about. */
  root: string;
  /** The top of the main checkout, which all of its worktrees share. */
  mainRoot: string;
  /** Git's own folder, which they share too. */
  gitFolder: string;
}

export function findRepository(cwd: string): Repository | undefined {
  const root = plainCheckout(cwd)?.root;
  return root ? { root, mainRoot: root, gitFolder: resolve(root, ".git") } : askGit(cwd);
}

function askGit(cwd: string): Repository | undefined {
  const lines = gitSync(cwd, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir");
  const [root, own, common] = lines?.split("\n", 3).map((path) => resolve(path)) ?? [];
  if (!root || !common) return undefined;
  if (own === common) return { root, mainRoot: root, gitFolder: common };
  if (basename(common) === ".git") return { root, mainRoot: dirname(common), gitFolder: common };
  // A submodule names its checkout; a bare repository has none, and stands in for it.
  return { root, mainRoot: resolve(common, gitSync(common, "config", "core.worktree") ?? "."), gitFolder: common };
}

/** The branch checked out, also in the middle of a rebase, when HEAD is detached. */
export function checkedOutBranch(cwd: string): string | undefined {
  const ref = plainCheckout(cwd)?.ref ?? gitSync(cwd, "symbolic-ref", "--quiet", "HEAD") ?? rebasingRef(cwd);
  return /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1];
}

function rebasingRef(cwd: string): string | undefined {
  const file = gitSync(cwd, "rev-parse", "--path-format=absolute", "--git-path", "rebase-merge/head-name");
  return file && existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

/** The worktree that has the branch checked out, else the repository's own. */
export async function worktreeOf({ root }: Repository, branch: string): Promise<string> {
  const entries = (await git(root, "worktree", "list", "--porcelain"))?.split("\n\n").map((entry) => entry.split("\n"));
  const index = entries?.findIndex((lines) => lines.includes(`branch refs/heads/${branch}`)) ?? -1;
  const path = entries?.[index]?.[0]?.slice("worktree ".length);
  // A worktree whose folder was deleted is still listed.
  return (path && findRepository(path)?.root) || root;
}

export async function hasOtherWorktrees(root: string): Promise<boolean> {
  const entries = (await git(root, "worktree", "list", "--porcelain"))?.trim().split("\n\n") ?? [];
  return entries.filter((entry) => !/^(bare|prunable)\b/m.test(entry)).length > 1;
}

/** Git's own folder, which all of a repository's worktrees share. */
export async function commonFolder(root: string): Promise<string> {
  const isPlain = plainCheckout(root)?.root === root;
  return resolve(root, (isPlain ? undefined : await gitLine(root, "rev-parse", "--git-common-dir")) ?? ".git");
}

/** Whether there is a branch of this name, here or on a remote as it was last fetched. */
export async function hasBranch(cwd: string, name: string): Promise<boolean> {
  const refs = (await git(cwd, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes")) ?? "";
  return refs.split("\n").some((ref) => ref.replace(/^refs\/(heads|remotes\/[^/]+)\//, "") === name);
}

/** The full hash of a commit that git knows by this name. */
export async function expandCommit(cwd: string, name: string): Promise<string | undefined> {
  // A name that begins with a hyphen would be taken for an option.
  if (name.startsWith("-") || !/^[^\s\0]{1,255}$/.test(name)) return undefined;
  const hash = await gitLine(cwd, "rev-parse", "--verify", "--quiet", `${name}^{commit}`);
  return hash && /^[0-9a-f]+$/.test(hash) ? hash : undefined;
}

/** Whether `descendant` has `commit` in its history. False where git lacks either. */
export async function containsCommit(cwd: string, descendant: string, commit: string): Promise<boolean> {
  return (await git(cwd, "merge-base", "--is-ancestor", "--end-of-options", commit, descendant)) !== undefined;
}
