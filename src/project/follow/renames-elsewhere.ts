import { branchConfig } from "../../git/branch-config.ts";
import { type BranchLog, branchLog, heirOf, predates } from "../../git/branch-log.ts";
import { containsCommit, type Repository } from "../../git/repository.ts";
import type { Comment } from "../../review/comment.ts";
import type { Snapshot } from "../../stores/store.ts";

// A review on GitHub or on a team server stays under the name that the remote knows, and other people use that too.
// So nothing moves, and each comment under a name that a local branch gave up is judged by its commit and its time.

const tracks = (repository: Repository, branch: string, name: string) =>
  branchConfig(repository, branch).merge === `refs/heads/${name}`;

async function hasHad(repository: Repository, { branch, entries }: BranchLog, commit: string): Promise<boolean> {
  return (
    entries.some((entry) => entry.commit === commit) || containsCommit(repository.root, `refs/heads/${branch}`, commit)
  );
}

/** Those of the comments under `name` that are about the branch which gave that name up. */
export async function inheritedBy(
  repository: Repository,
  heir: BranchLog,
  name: string,
  { comments, pullRequest }: Snapshot,
): Promise<Comment[]> {
  const namesake = branchLog(repository, name);
  const isTracked = tracks(repository, heir.branch, name);
  if (isTracked && !namesake) return comments;
  const commitOf = (comment: Comment) => comment.commit ?? pullRequest?.head;

  /** Undefined where the commit is on both branches or on neither, and so decides nothing. */
  async function isHeirs(commit: string): Promise<boolean | undefined> {
    const onHeir = await hasHad(repository, heir, commit);
    // Somebody else may have pushed a branch under a name that this one had only here.
    if (!namesake) return onHeir;
    return onHeir === (await hasHad(repository, namesake, commit)) ? undefined : onHeir;
  }

  const byCommit = new Map<string | undefined, boolean | undefined>();
  for (const commit of new Set(comments.map(commitOf))) if (commit) byCommit.set(commit, await isHeirs(commit));
  // A review is one whole, so a teammate's commit that is not fetched yet does not split it.
  if (!namesake) return byCommit.size === 0 || [...byCommit.values()].includes(true) ? comments : [];
  return comments.filter((comment) => byCommit.get(commitOf(comment)) ?? predates(comment.createdAt, namesake));
}

/** The comments under a branch's own name, without those of an earlier branch that took them along. */
export async function notInherited(repository: Repository, log: BranchLog, snapshot: Snapshot): Promise<Comment[]> {
  const { branch } = log;
  const mayBeReused = snapshot.comments.some((comment) => predates(comment.createdAt, log));
  const heir = mayBeReused ? heirOf(repository, branch) : undefined;
  // One that was made from the remote's branch of this name is a second copy of the same work.
  if (!heir || log.entries[0]?.message.endsWith(`/${branch}`)) return snapshot.comments;
  const inherited = await inheritedBy(repository, heir, branch, snapshot);
  return snapshot.comments.filter((comment) => !inherited.includes(comment));
}
