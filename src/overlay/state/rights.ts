import type { Comment } from "../../review/comment.ts";
import type { Refusal } from "../../review/wire.ts";
import { me, signedOut } from "./session.ts";

// The route decides. These only keep the overlay from offering what it would refuse.

/** Somebody who is signed out is asked to sign in when they try. */
function may(action: Refusal, isExempt = false): boolean {
  const canWrite = !!me.value?.user || signedOut.value;
  return canWrite && (isExempt || !me.value?.refused?.includes(action));
}

export const isMine = ({ author }: Comment) => !!author && author.id === me.value?.user?.id;
export const mayMove = (comment: Comment) => may("move-others", isMine(comment));
export const mayResolve = (comment: Comment) => may("resolve-others", isMine(comment));
export const maySendToAgent = () => may("send-to-agent");
export const mayApprove = () => may("approve");
