import type { Backend } from "../local/backend.ts";
import type { Workspace } from "../local/workspace.ts";
import { notFound } from "../review/change.ts";
import type { Author, Comment } from "../review/comment.ts";
import { MapleError } from "../review/error.ts";
import type { Snapshot } from "../stores/store.ts";

export interface Found {
  backend: Backend;
  /** The comment's whole review. */
  snapshot: Snapshot;
  comment: Comment;
}

/** A comment by its id, on the branch named or else wherever it is. */
export async function findComment(workspace: Workspace, id: string, named?: string): Promise<Found> {
  const backend = await workspace.backend();
  const { store } = backend;
  const branch = named ? workspace.branch(named) : await store.branchOf(id);
  if (branch === undefined) throw notFound(id);
  const snapshot = await store.read(branch);
  const comment = snapshot.comments.find((each) => each.id === id && !each.withdrawn);
  if (comment) return { backend, snapshot, comment };

  const elsewhere = named && (await store.branchOf(id));
  if (!elsewhere || elsewhere === branch) throw notFound(id);
  throw new MapleError("other_branch", {
    kind: "not_found",
    problem: `Comment ${id} is on the branch ${JSON.stringify(elsewhere)}, not on ${JSON.stringify(branch)}.`,
    fix: "Name that branch, or none.",
  });
}

export type Actor = "agent" | "person";

export async function authorFor(backend: Backend, actor: Actor): Promise<Author> {
  const user = await backend.user();
  if (actor === "person") return user;
  return user.provenance === "guest"
    ? { id: "agent", name: "Agent", provenance: "server", agent: true }
    : { ...user, agent: true };
}
