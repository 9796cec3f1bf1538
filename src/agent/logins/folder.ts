import { createHash } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { KEPT_HOURS } from "../../review/browser-state.ts";
import type { Comment } from "../../review/comment.ts";
import { homeFor } from "../../stores/file/folder.ts";
import type { Store } from "../../stores/store.ts";

export const KEEP_MS = KEPT_HOURS * 3_600_000;

/**
 * Outside any project, where no dev server serves it and no commit takes it. No variable moves it: an agent starts its
 * MCP server with fewer variables than the dev server has, and both must find it.
 */
export const loginsFolder = () => join(homedir(), ".cache", "maple", "logins");

export const digest = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 32);

/** The same for all worktrees of a repository. */
export const prefixOf = (cwd: string) => `${digest(homeFor(cwd))}-`;

export const loginFile = (cwd: string, commentId: string) =>
  join(loginsFolder(), `${prefixOf(cwd)}${digest(commentId)}.json`);

export const forgetLogin = (cwd: string, commentId: string) => rm(loginFile(cwd, commentId), { force: true });

/** Those of every project. */
export async function removeExpired(): Promise<void> {
  for (const name of await readdir(loginsFolder()).catch(() => [])) {
    const file = join(loginsFolder(), name);
    const stats = await stat(file).catch(() => undefined);
    if (stats && stats.mtimeMs < Date.now() - KEEP_MS) await rm(file, { force: true });
  }
}

/** A resolve's late "after" picture has this long to use the login. */
const AFTER_RESOLVE_MS = 180_000;

export function needsNoLogin({ status, withdrawn, resolution }: Comment): boolean {
  return !!withdrawn || (status === "resolved" && !(Date.now() - Date.parse(resolution?.at ?? "") < AFTER_RESOLVE_MS));
}

/** The store, which now forgets a comment's login when the comment is resolved or deleted through it. */
export function forgettingLogins(store: Store, cwd: string): Store {
  return {
    ...store,
    async apply(branch, changes) {
      const saved = await store.apply(branch, changes);
      const closed = saved.comments.filter(({ status, withdrawn }) => status === "resolved" || withdrawn);
      await Promise.allSettled(closed.map(({ id }) => forgetLogin(cwd, id)));
      return saved;
    },
  };
}
