import type { Typed } from "../../capture/typed.ts";
import type { Comment } from "../../review/comment.ts";
import type { Audience, PostBody } from "../../review/wire.ts";
import { comments } from "./comments.ts";
import type { CommentDraft, SendAttempt } from "./drafts.ts";
import { call, type RouteError } from "./request.ts";
import { me } from "./session.ts";
import { shell } from "./shell.ts";

/** Whether comments go to a public repository, if the route says. It is asked each time, since that can change. */
export async function isPublic(): Promise<boolean | undefined> {
  const audience = await call<Audience>("GET", "/audience").catch((error: RouteError) => {
    if (error.status !== 404) throw error;
  });
  return audience?.public;
}

/** Whether some typed values have to be left out. Those in a comment's steps or address, the store takes out itself. */
export const mustLeaveOut = async (typed?: Typed) =>
  Boolean(typed?.here.length || typed?.earlier) && (await isPublic()) !== false;

export const isLike = (comment: Comment, body: string) =>
  comment.body === body && comment.author?.id === me.peek()?.user?.id;

export function attemptOf({ body, pictures, context }: CommentDraft): SendAttempt {
  const earlier = comments.peek()?.flatMap((each) => (isLike(each, body.trim()) ? each.id : [])) ?? [];
  return { body: body.trim(), earlier, included: `${pictures.map(({ id }) => id)} ${context.steps?.length}` };
}

/** All that is posted for a draft. Its pictures are uploaded before, and are only named here. */
export async function postBodyOf(draft: CommentDraft, toPublic: boolean): Promise<PostBody> {
  const { id, commit, anchor, context, pictures, typed, branch = shell.branch } = draft;
  const attachments = pictures.flatMap(({ attachment }) => attachment ?? []);
  const posted = {
    ...(branch && { branch }),
    draftId: id,
    commit,
    body: draft.body.trim(),
    anchor,
    context,
    attachments,
  };
  return toPublic ? (await import("./for-public.ts")).forPublic(posted, typed) : posted;
}
