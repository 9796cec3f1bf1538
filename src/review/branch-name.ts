import { MapleError } from "./error.ts";
import { MAX_BRANCH_CHARS } from "./limits.ts";

/** What a review is filed under where git names no branch. */
export const DEFAULT_BRANCH = "default";

export function assertBranch(branch: string): string {
  if (branch && branch.length <= MAX_BRANCH_CHARS && !/\p{Cc}/u.test(branch)) return branch;
  throw new MapleError("bad_branch", {
    kind: "invalid",
    problem: `A branch's name has 1 to ${MAX_BRANCH_CHARS} characters, and no control characters.`,
    fix: "Give the name that `git branch --show-current` prints.",
  });
}

/** The branch as one label of a host name, as hosts put it in a preview's address. */
export function dnsLabel(branch: string): string {
  const label = branch
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-/, "");
  return label.slice(0, 63).replace(/-$/, "") || DEFAULT_BRANCH;
}
