import type { Comment } from "../review/comment.ts";
import { labelOf } from "../review/describe.ts";
import { MapleError } from "../review/error.ts";

/** What an agent is told when a guest's held words stand in its way. It has none of those words. */
export function waitsForMember(comment: Pick<Comment, "id" | "number">): MapleError {
  return new MapleError("held_for_member", {
    kind: "forbidden",
    problem: `Nothing was changed, because ${labelOf(comment)} waits for a member: a guest has written there, and nobody has pressed "Send to agent" yet.`,
    fix: "Keep any fix that you have made, and go on with the other comments. This one comes back to you once a member sends it on.",
  });
}
