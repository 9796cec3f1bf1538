import type { Comment } from "../review/comment.ts";
import { act } from "../stores/store.ts";
import { afterPicture } from "./after.ts";
import type { Answer } from "./answer.ts";
import type { Actor } from "./author.ts";
import { authorFor } from "./author.ts";
import { brief } from "./brief.ts";
import { findComment } from "./find.ts";
import { checkFixCommit } from "./fix-commit.ts";
import { forgetViews } from "./kept-views.ts";
import { forgetLogin } from "./logins/folder.ts";
import type { ToolSession } from "./session.ts";
import { inWritersTurn } from "./turns.ts";

export async function resolveComment(
  session: ToolSession,
  actor: Actor,
  { id, sha, note }: { id: string; sha: string; note?: string | undefined },
): Promise<Answer<Comment>> {
  const { store, checkout } = session;
  const { snapshot, comment } = await findComment(store, id);
  const { branch } = comment;
  const root = await checkout?.worktreeOf(branch);
  const { hints, ...commit } = await checkFixCommit(root, sha, comment, snapshot.pullRequest?.head);

  const [by, after] = await Promise.all([authorFor(session, actor), afterPicture(session, root, comment, commit.sha)]);
  const { attachments } = after;
  const resolution = { ...commit, ...(note?.trim() ? { note } : {}), ...(attachments && { attachments }) };
  const save = () => act(store, branch, by, [{ type: "resolve", id, resolution }]);
  const { comments, warnings = [] } = await (root && !store.isOnThisMachine ? inWritersTurn(root, save) : save());
  for (const warning of warnings) session.warn?.(warning);
  const at = comments[0]?.resolution?.at;
  if (after.comesLater && at) session.attachLater?.({ id, branch, at });
  else await Promise.all([forgetViews(root, [id]), checkout && forgetLogin(checkout.folder, id)]);
  return { json: brief(comments[0] ?? comment), hints: [...hints, ...after.hints, ...warnings] };
}
