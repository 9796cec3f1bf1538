import type { BrowserContextOptions } from "playwright-core";
import type { ReplayTarget } from "../replay/address.ts";
import { storageStateFor } from "../replay/storage-state.ts";
import type { Comment } from "../review/comment.ts";
import type { ToolSession } from "./session.ts";

/** The cookies and storage with which a replay is signed in to the app. */
export interface Login {
  storageState: BrowserContextOptions["storageState"];
  /** Whether it belongs to the person who wrote the comment. */
  isReviewers: boolean;
}

export async function loginFor(
  session: ToolSession,
  comment: Comment,
  target: ReplayTarget,
  storageStateFile: string | undefined,
): Promise<Login | undefined> {
  if (!target.getsSecrets || !storageStateFile) return undefined;
  const [storageState, user] = await Promise.all([storageStateFor(storageStateFile, target.origin), session.user()]);
  return { storageState, isReviewers: user.id === comment.author?.id };
}
