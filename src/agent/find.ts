import { assertBranch } from "../review/branch-name.ts";
import { notFound } from "../review/change.ts";
import type { Comment } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import type { Snapshot, Store } from "../stores/store.ts";

interface FoundComment {
  /** The comment's whole review. */
  snapshot: Snapshot;
  comment: Comment;
}

/** A comment by its id, on the branch named or else wherever it is. */
export async function findComment(store: Store, id: string, named?: string): Promise<FoundComment> {
  const branch = named ? assertBranch(named) : await store.branchOf(id);
  if (branch === undefined) throw notFound(id);
  const snapshot = await store.read(branch);
  const comment = snapshot.comments.find((each) => each.id === id && !each.withdrawn);
  if (comment) return { snapshot, comment };

  const elsewhere = named && (await store.branchOf(id));
  if (!elsewhere || elsewhere === branch) throw notFound(id);
  throw new MapleError("other_branch", {
    kind: "not_found",
    problem: `Comment ${id} is on the branch ${JSON.stringify(elsewhere)}, not on ${JSON.stringify(branch)}.`,
    fix: "Name that branch, or none.",
  });
}
