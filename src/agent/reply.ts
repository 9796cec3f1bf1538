import type { Comment } from "../review/comment.ts";
import { randomSeed } from "../review/seed.ts";
import { act } from "../stores/store.ts";
import type { Answer } from "./answer.ts";
import type { Actor } from "./author.ts";
import { authorFor } from "./author.ts";
import { brief } from "./brief.ts";
import { findComment } from "./find.ts";
import type { ToolSession } from "./session.ts";

interface Request {
  id: string;
  branch?: string | undefined;
  body: string;
  needsAnswer?: boolean | undefined;
}

export async function replyToComment(
  session: ToolSession,
  actor: Actor,
  { id, branch, body, needsAnswer }: Request,
): Promise<Answer<Comment>> {
  const { comment } = await findComment(session, id, branch);
  const reply = { type: "reply", id: comment.id, seed: randomSeed(), body, needsAnswer } as const;
  const { comments } = await act(session.store, comment.branch, await authorFor(session, actor), [reply]);
  return { json: brief(comments[0] ?? comment), hints: [] };
}
