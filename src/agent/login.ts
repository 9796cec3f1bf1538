import { setTimeout as sleep } from "node:timers/promises";
import type { ReplayTarget } from "../replay/address.ts";
import type { ReplayLogin } from "../replay/faithful.ts";
import { withRenewals } from "../replay/state.ts";
import { badStorageState, storageStateFor } from "../replay/storage-state.ts";
import type { BrowserState } from "../review/browser-state.ts";
import type { Comment } from "../review/comment.ts";
import { forgetLogin, needsNoLogin } from "./logins/folder.ts";
import { type KeptLogin, keptLogins, updateLogin } from "./logins/kept.ts";
import { servesSameApp } from "./logins/same-app.ts";
import type { ToolSession } from "./session.ts";

/** The cookies and storage with which a replay is signed in to the app. */
export interface Login extends ReplayLogin {
  /** Whether it belongs to the person who wrote the comment. */
  isReviewers: boolean;
}

/** The overlay gives the login just after the comment, and a waiting agent may be quicker. */
const ARRIVAL_MS = 2_000;
const POLL_MS = 50;

const keptFor = async (cwd: string, id: string) => (await keptLogins(cwd)).find(({ commentId }) => commentId === id);

async function ownLogin(cwd: string, comment: Comment, target: ReplayTarget): Promise<KeptLogin | undefined> {
  if (needsNoLogin(comment)) await forgetLogin(cwd, comment.id);
  const dueAt = target.local && comment.context?.shown ? Date.parse(comment.createdAt ?? "") + ARRIVAL_MS : 0;
  for (;;) {
    const kept = await keptFor(cwd, comment.id);
    if (kept) return kept.owner === comment.author?.id ? kept : undefined;
    if (!(Date.now() < dueAt && dueAt <= Date.now() + ARRIVAL_MS)) return undefined;
    await sleep(POLL_MS);
  }
}

/** Several comments may hold the token that a replay has just spent. */
export async function passOnRenewals(cwd: string, app: string, before: BrowserState, after: BrowserState) {
  for (const login of (await keptLogins(cwd)).filter((each) => each.app === app)) {
    const renewed = {
      ...login,
      state: withRenewals(login.state, before, after),
      latest: withRenewals(login.latest, before, after),
    };
    if (JSON.stringify(renewed) !== JSON.stringify(login)) await updateLogin(cwd, renewed);
  }
}

function cureFor(kept: KeptLogin | undefined, isUsed: boolean): string | undefined {
  if (!kept) return undefined;
  if (isUsed)
    return `The login kept with this comment no longer works: sign in again at ${kept.origin}, and leave that tab open.`;
  return `The login kept with this comment goes only to the app that was at ${kept.origin}: pass that app's dev server as baseUrl.`;
}

/** The login with which the machine's owner wrote the comment, and then the one that `MAPLE_STORAGE_STATE` names. */
export async function loginFor(
  session: ToolSession,
  comment: Comment,
  target: ReplayTarget,
  storageStateFile: string | undefined,
): Promise<Login | undefined> {
  const cwd = session.checkout?.folder;
  const file = target.getsSecrets ? storageStateFile : undefined;
  const [saved, kept] = await Promise.all([
    file ? storageStateFor(file, target.origin) : undefined,
    cwd ? ownLogin(cwd, comment, target) : undefined,
  ]);
  if (!saved && !kept) return undefined;
  const isOwners = (await session.user()).id === comment.author?.id;
  const used =
    cwd && kept && isOwners && (await servesSameApp(target.origin, kept)) ? { cwd, app: kept.app } : undefined;
  return {
    isReviewers: isOwners,
    isShared: !!used,
    cure: cureFor(isOwners ? kept : undefined, !!used),
    async states() {
      const now = used && (await keptFor(used.cwd, comment.id));
      const hasChanged = JSON.stringify(now?.state) !== JSON.stringify(now?.latest);
      return [now?.state, hasChanged ? now?.latest : undefined, saved].flatMap((state) => state ?? []);
    },
    async renewed(before, after) {
      if (used) await passOnRenewals(used.cwd, used.app, before, after);
    },
    ...(file && { refused: () => badStorageState(file, "the browser refuses one of its cookies or databases") }),
  };
}
