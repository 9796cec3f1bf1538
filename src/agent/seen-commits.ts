import { containsCommit, expandCommit } from "../git/repository.ts";
import { git, gitFed } from "../git/run.ts";
import type { Comment } from "../review/comment.ts";
import { threadOf } from "../review/history.ts";

/** A commit that the reviewer found fault with. */
export interface SeenCommit {
  sha: string;
  what: string;
  /** Whether the commit that is now offered adds nothing to it. */
  coversOffer: boolean;
}

/** The commits that a comment and its thread name as seen by the reviewer, the earliest first. */
export function namedIn(comment: Comment): { sha: string; what: string }[] {
  const thread = threadOf(comment);
  // A resolve that nobody has answered is only being repeated.
  const answered = comment.status === "resolved" ? thread.slice(0, -1) : thread;
  const later = answered.flatMap((entry) => {
    if (!("change" in entry) || !entry.change.sha) return [];
    const { sha, status } = entry.change;
    return { sha, what: status === "resolved" ? "an earlier attempt" : "what the reviewer saw when reopening it" };
  });
  return comment.commit ? [{ sha: comment.commit, what: "the commit that was reviewed" }, ...later] : later;
}

/** Git's name for a commit's change, which a rebase or a new message keeps. */
async function patchIdOf(root: string, commit: string): Promise<string | undefined> {
  const patch = await git(root, "diff-tree", "-p", "--root", commit);
  return patch && (await gitFed(patch, {}, root, "patch-id", "--stable"))?.split(" ")[0];
}

async function covers(root: string, seen: string, offered: string): Promise<boolean> {
  if (await containsCommit(root, seen, offered)) return true;
  if ((await git(root, "diff-tree", "--quiet", "-r", seen, offered)) !== undefined) return true;
  if (await containsCommit(root, offered, seen)) return false;
  const [ours, theirs] = await Promise.all([offered, seen].map((commit) => patchIdOf(root, commit)));
  return !!ours && ours === theirs;
}

/** The commits that a comment's reviewer has seen and that git has here, the latest first. */
export async function seenCommits(root: string, comment: Comment, offered: string): Promise<SeenCommit[]> {
  const seen: SeenCommit[] = [];
  for (const { sha: name, what } of namedIn(comment).reverse()) {
    const sha = await expandCommit(root, name);
    if (sha && !seen.some((each) => each.sha === sha)) {
      seen.push({ sha, what, coversOffer: await covers(root, sha, offered) });
    }
  }
  return seen;
}
