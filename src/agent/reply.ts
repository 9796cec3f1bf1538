import type { Workspace } from "../local/workspace.ts";
import type { Comment } from "../review/comment.ts";
import { randomSeed } from "../review/seed.ts";
import { act } from "../stores/store.ts";
import type { Answer } from "./answer.ts";
import { brief } from "./brief.ts";
import { type Actor, authorFor, findComment } from "./find.ts";

export async function replyToComment(
  workspace: Workspace,
  actor: Actor,
  { id, body, needsAnswer }: { id: string; body: string; needsAnswer?: boolean | undefined },
): Promise<Answer<Comment>> {
  const { backend, comment } = await findComment(workspace, id);
  const reply = { type: "reply", id, seed: randomSeed(), body, needsAnswer } as const;
  const { comments } = await act(backend.store, comment.branch, await authorFor(backend, actor), [reply]);
  return { json: brief(comments[0] ?? comment), hints: [] };
}
