import type { Checkout } from "../agent/session.ts";
import type { Comment } from "../review/comment.ts";
import type { Store } from "../stores/store.ts";

const awaitsCommit = ({ status, resolution }: Comment) =>
  status === "resolved" && resolution?.uncommitted && resolution.fix?.files?.length;

/** The same store, which says of each resolve with uncommitted edits whether the checkout has committed them since. */
export function tellingCommitted(store: Store, checkout: Checkout): Store {
  async function told(comment: Comment): Promise<Comment> {
    const { resolution } = comment;
    const root = awaitsCommit(comment) && (await checkout.worktreeOf(comment.branch));
    if (!root || !resolution) return comment;
    const { presenceAt } = await import("../git/fix-of.ts");
    const found = await presenceAt(root, "HEAD", resolution.fix?.files ?? []);
    return { ...comment, resolution: { ...resolution, committedSince: !found.includes("missing") } };
  }

  return {
    ...store,
    async read(branch, pullRequest) {
      const snapshot = await store.read(branch, pullRequest);
      if (!snapshot.comments.some(awaitsCommit)) return snapshot;
      return { ...snapshot, comments: await Promise.all(snapshot.comments.map(told)) };
    },
  };
}
