import { containsCommit, expandCommit } from "../git/repository.ts";
import { gitLine } from "../git/run.ts";
import type { Comment } from "../review/comment.ts";
import { sameCommit } from "../review/commit.ts";
import { oneLine } from "../review/describe.ts";

export interface FixCommit {
  sha: string;
  unpushedAt?: string;
  hints: string[];
}

async function isPushed(root: string, sha: string, head: string | undefined): Promise<boolean> {
  if (head && (await expandCommit(root, head))) return containsCommit(root, head, sha);
  // The head is unknown here, as when somebody else has pushed since the last fetch.
  if (await gitLine(root, "for-each-ref", "--count=1", "--contains", sha, "refs/remotes")) return true;
  return !head && !(await gitLine(root, "remote"));
}

/** What git knows about the commit that is said to fix a comment. `head` is the pull request's, if there is one. */
export async function checkFixCommit(
  root: string | undefined,
  given: string,
  comment: Comment,
  head: string | undefined,
): Promise<FixCommit> {
  const sha = root && (await expandCommit(root, given));
  if (!sha) {
    const hint = `Warning: git does not know the commit ${JSON.stringify(oneLine(given, 80))} here, so it is recorded as given.`;
    return { sha: given, hints: [hint] };
  }
  const short = sha.slice(0, 7);
  const hints = [];
  if (sameCommit(sha, comment.commit) && (await gitLine(root, "status", "--porcelain", "--untracked-files=no"))) {
    hints.push(
      `${short} is the commit that was reviewed, and there are uncommitted edits. If they hold the fix, commit them and resolve again.`,
    );
  }
  if (await isPushed(root, sha, head)) return { sha, hints };
  hints.push(
    `${short} is not pushed yet. ${head ? "The" : "No preview shows the fix, and any"} gate holds until it is.`,
  );
  return head ? { sha, unpushedAt: head, hints } : { sha, hints };
}
