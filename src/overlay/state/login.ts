import { me } from "./session.ts";

/**
 * Lets a local route keep the login with which its owner wrote a comment. Without a comment, it brings those that are
 * kept up to date. Nothing waits for this, and a failure costs only a replay's login.
 */
export function shareLogin(commentId?: string): void {
  if (!me.peek()?.keepsLogin) return;
  import("../login/give.ts").then(({ giveLogin }) => giveLogin(commentId)).catch(() => {});
}

me.subscribe(() => shareLogin());
