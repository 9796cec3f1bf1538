import { existsSync } from "node:fs";
import { join } from "node:path";

const UNDER_WAY = {
  MERGE_HEAD: "A merge",
  "rebase-merge": "A rebase",
  "rebase-apply": "A rebase",
  CHERRY_PICK_HEAD: "A cherry-pick",
  REVERT_HEAD: "A revert",
  BISECT_LOG: "A bisection",
};

/** What a person has begun in a worktree and not finished, during which a fix must not be committed. */
export function operationUnderWay(worktreesGitFolder: string): string | undefined {
  return Object.entries(UNDER_WAY).find(([file]) => existsSync(join(worktreesGitFolder, file)))?.[1];
}
