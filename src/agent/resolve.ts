import type { Workspace } from "../local/workspace.ts";
import type { Comment } from "../review/comment.ts";
import { messageOf } from "../review/error.ts";
import { act } from "../stores/store.ts";
import { afterPicture } from "./after.ts";
import type { Answer } from "./answer.ts";
import { brief } from "./brief.ts";
import { type Actor, authorFor, findComment } from "./find.ts";
import { checkFixCommit } from "./fix-commit.ts";
import { forgetViews } from "./kept-views.ts";

export async function resolveComment(
  workspace: Workspace,
  actor: Actor,
  { id, sha, note }: { id: string; sha: string; note?: string | undefined },
): Promise<Answer<Comment>> {
  const { backend, snapshot, comment } = await findComment(workspace, id);
  const { branch } = comment;
  const root = await workspace.worktree(branch);
  const { hints, ...commit } = await checkFixCommit(root, sha, comment, snapshot.pullRequest?.head);

  const [by, after] = await Promise.all([
    authorFor(backend, actor),
    afterPicture(root, backend.media, comment, commit.sha),
  ]);
  const resolution = { ...commit, ...(note?.trim() ? { note } : {}), ...after.json };
  const { comments } = await act(backend.store, branch, by, [{ type: "resolve", id, resolution }]);
  hints.push(...after.hints);
  await forgetViews(root, id);

  await backend.refreshGate(branch).catch((error) => {
    const hint = `The comment is resolved, but the gate was not refreshed. ${messageOf(error)}`;
    if (workspace.reader === "mcp") console.error(hint);
    hints.push(hint);
  });
  return { json: brief(comments[0] ?? comment), hints };
}
