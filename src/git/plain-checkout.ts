import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { outsideHome } from "./outside-home.ts";

/**
 * An ordinary checkout on a branch, read without starting git, since the Stop hook asks at the end of every turn.
 * Undefined for all else, which only git can judge: a linked worktree, a submodule, a detached HEAD, a reftable.
 */
export function plainCheckout(cwd: string): { root: string; ref: string } | undefined {
  if (process.env.GIT_DIR || process.env.GIT_CEILING_DIRECTORIES) return undefined;
  try {
    let root = realpathSync.native(outsideHome(cwd));
    while (!existsSync(join(root, ".git")) && root !== dirname(root)) root = dirname(root);
    const ref = /^ref: (refs\/heads\/[^.].*)/.exec(readFileSync(join(root, ".git", "HEAD"), "utf8"))?.[1];
    return ref ? { root, ref } : undefined;
  } catch {
    return undefined;
  }
}
