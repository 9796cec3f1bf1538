import { checkoutId } from "../git/checkout-id.ts";
import { holdsCodeOf, watchTree } from "../git/working-tree.ts";
import { closeBrowser } from "../replay/browser.ts";
import { awaitsPicture } from "../review/after-picture.ts";
import { CHECKOUT_HEADER } from "../review/checkout-header.ts";
import type { Comment } from "../review/comment.ts";
import { forRecord } from "../review/suggestion/for-record.ts";
import { ROUTE_PATH } from "../route/core.ts";
import { act } from "../stores/store.ts";
import { devServersFor, type SeenFix, storeAfterPicture, viewOfCommit } from "./after.ts";
import { authorFor } from "./author.ts";
import { forgetViews, keptViews } from "./kept-views.ts";
import { forgetLogin } from "./logins/folder.ts";
import type { ResolveRef, ToolSession } from "./session.ts";
import { inLateTurn } from "./turns.ts";
import { type ReplaySettings, sight, wasReached } from "./view.ts";

const PROBE_TIMEOUT_MS = 5_000;

interface Task {
  session: ToolSession;
  settings: ReplaySettings;
  comment: Comment;
  sha: string;
  root: string;
}

async function isAtCommit(root: string, sha: string): Promise<boolean> {
  const watch = await watchTree(root);
  await watch?.end();
  return !!watch && holdsCodeOf(root, watch.state, sha);
}

/** Whether the server at an origin says that it serves one of these worktrees. */
async function servesOneOf(origin: string, roots: string[]): Promise<boolean> {
  const options = { redirect: "manual", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) } as const;
  const answer = await fetch(`${origin}${ROUTE_PATH}/context`, options).catch(() => undefined);
  await answer?.body?.cancel();
  return roots.some((root) => checkoutId(root) === answer?.headers.get(CHECKOUT_HEADER));
}

async function pictureAt(
  { session, settings, comment, sha, root }: Task,
  baseUrl: string,
): Promise<SeenFix | undefined> {
  const call = { signal: new AbortController().signal, progress() {} };
  const { plan, replayed, code, withheld } = await sight(session, settings, { comment, baseUrl }, call);
  if (withheld || !wasReached(replayed) || !code.tree || !(await holdsCodeOf(root, code.tree, sha))) return undefined;
  // Nobody looks at this picture before the reviewer does. Without the element, it may be of a login page, or of
  // another app that has the port by now.
  const isOurApp = !!replayed.build.checkout && !replayed.asksPassword;
  const { seen, picture, check } = replayed;
  return seen || !plan.anchor || isOurApp ? { image: picture, check: check && forRecord(check) } : undefined;
}

async function takePicture(task: Task): Promise<SeenFix | undefined> {
  const { session, comment, sha, root } = task;
  const roots: string[] = [];
  for (const each of new Set([root, session.checkout?.root() ?? root]))
    if (await isAtCommit(each, sha)) roots.push(each);
  if (roots.length === 0) return undefined;

  // A comment from another machine may name any of this one's ports, so that port has to say whose it is.
  const trustsComment = session.store.isOnThisMachine || comment.author?.id === (await session.user()).id;
  for (const { origin, wasViewed } of await devServersFor(root, comment)) {
    if (!wasViewed && !trustsComment && !(await servesOneOf(origin, roots))) continue;
    // A server that has stopped is no reason to pass over the next.
    const picture = await pictureAt(task, origin).catch(() => undefined);
    if (picture) return picture;
  }
  return undefined;
}

/** Gives a resolve its "after" picture: a kept view of its commit, or else a new one from a dev server. */
export async function attachLatePicture(
  session: ToolSession,
  settings: ReplaySettings,
  { id, branch, at }: ResolveRef,
) {
  const { store, checkout } = session;
  const root = await checkout?.worktreeOf(branch);
  if (!checkout || !root) return;
  const views = await keptViews(root, id);
  await forgetViews(root, [id]);
  // This also tells a store on GitHub which fork's branch is meant.
  if ((await store.branchOf(id)) !== branch) return;
  const awaiting = async () =>
    (await store.read(branch)).comments.find((each) => each.id === id && awaitsPicture(each, at));
  const comment = await awaiting();
  const sha = comment?.resolution?.sha;
  if (!comment || !sha) return;

  const take = () => takePicture({ session, settings, comment, sha, root }).finally(closeBrowser);
  const { image, check } = (await viewOfCommit(root, views, sha)) ?? (await inLateTurn(root, "browser", take)) ?? {};
  await forgetLogin(checkout.folder, id);
  // While the browser ran, the fix may have been rejected, or the comment or the whole checkout deleted.
  if (!image || !(await awaiting())) return;
  const [attachment, by] = await Promise.all([storeAfterPicture(store, branch, image), authorFor(session, "agent")]);
  const attach = () => act(store, branch, by, [{ type: "illustrate", id, resolvedAt: at, attachment, check }]);
  await inLateTurn(root, "writer", attach);
}
