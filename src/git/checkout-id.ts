import { createHash } from "node:crypto";

/** Names a worktree without giving its path away. A dev server's route says it, so a replay knows whose code it saw. */
export const checkoutId = (root: string) => createHash("sha256").update(root).digest("hex").slice(0, 16);
