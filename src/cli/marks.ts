import type { OpenProject } from "../project/open-project.ts";
import type { Comment } from "../review/comment.ts";
import { heldKeys } from "../review/held.ts";
import { holderOf } from "../review/presence.ts";
import type { Snapshot } from "../stores/store.ts";

/** What a list says about a comment beside its status. */
export interface CommentMarks {
  /** Set if it has a guest's words that wait for "Send to agent". */
  held?: true;
  /** The agent that has claimed it. */
  agent?: { name: string; stage: "working" | "checking" };
}

export const HELD_HINT = "Held: a guest's words reach no agent that Maple starts until you run `maple send <id>`.";

/**
 * A project that remembers the review that is read through it. An answer leaves out the store's bookkeeping, which
 * the marks are made from.
 */
export function withMarks(project: OpenProject) {
  let last: { branch: string; snapshot: Snapshot } | undefined;
  async function read(branch: string, pullRequest?: number): Promise<Snapshot> {
    last = { branch, snapshot: await project.store.read(branch, pullRequest) };
    return last.snapshot;
  }

  /** The marks of each comment in that review, by its id. */
  async function marks(): Promise<(id: string) => CommentMarks> {
    const comments = new Map<string, Comment>(last?.snapshot.comments.map((comment) => [comment.id, comment]));
    const present = last && comments.size > 0 ? await project.store.agents.list(last.branch).catch(() => []) : [];
    return (id) => {
      const comment = comments.get(id);
      if (!comment) return {};
      const holder = holderOf(comment, present);
      return {
        ...(heldKeys(comment).length > 0 && { held: true }),
        ...(holder && { agent: { name: holder.name, stage: holder.stage } }),
      };
    };
  }

  return { project: { ...project, store: { ...project.store, read } }, marks };
}
