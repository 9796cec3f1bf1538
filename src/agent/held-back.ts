import type { Change } from "../review/change.ts";
import type { Comment } from "../review/comment.ts";
import { counted } from "../review/counted.ts";
import { heldKeys, withoutHeld } from "../review/held.ts";
import { versionOf } from "../review/version.ts";
import type { Snapshot, Store } from "../stores/store.ts";
import { waitsForMember } from "./waits-for-member.ts";

const shownOf = (comments: readonly Comment[]) => comments.flatMap((comment) => withoutHeld(comment) ?? []);

/** A review as an agent that Maple started may see it. A hint says that something is held, and none of its words. */
export function withoutGuestsWords<Read extends Snapshot>(snapshot: Read): Read {
  const held = snapshot.comments.filter((comment) => heldKeys(comment).length > 0);
  const hint = `A guest's words on ${counted(held.length, "comment")} are left out until a member presses "Send to agent". They are not yours to work on, so do not look for them. A comment with waitsForMember cannot be resolved until then.`;
  return {
    ...snapshot,
    comments: shownOf(snapshot.comments),
    heldBack: held.filter((comment) => !withoutHeld(comment)).map(({ id, number }) => ({ id, number })),
    hints: [...snapshot.hints, ...(held.length > 0 ? [hint] : [])],
  };
}

/** The same store for such an agent. It can neither read nor change a comment that is held, nor resolve one with a held reply. */
export function holdingBack<Given extends Store>(store: Given): Given {
  function asStored(change: Change, stored: readonly Comment[]): Change {
    const comment = "id" in change ? stored.find(({ id }) => id === change.id) : undefined;
    if (!comment) return change;
    const shown = withoutHeld(comment);
    if (!shown || change.type === "send") throw waitsForMember(comment);
    if (change.type !== "resolve") return change;
    if (shown.waitsForMember) throw waitsForMember(comment);
    // With this, the store refuses the resolve if a guest's reply lands before it does.
    const isCurrent = change.ifStill === undefined || change.ifStill === versionOf(shown);
    return isCurrent ? { ...change, ifStill: versionOf(comment) } : change;
  }

  return {
    ...store,
    read: async (branch: string, pullRequest?: number) => withoutGuestsWords(await store.read(branch, pullRequest)),
    async apply(branch: string, changes: readonly Change[]) {
      const { comments } = await store.read(branch);
      const saved = await store.apply(
        branch,
        changes.map((change) => asStored(change, comments)),
      );
      return { ...saved, comments: shownOf(saved.comments) };
    },
  };
}
