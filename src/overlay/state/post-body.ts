import type { Audience, PostBody } from "../../review/wire.ts";
import type { CommentDraft } from "./drafts.ts";
import { call, type RouteError } from "./request.ts";
import { shell } from "./shell.ts";

/** Whether comments go to a public repository, if the route says. It is asked each time, since that can change. */
export async function isPublic(): Promise<boolean | undefined> {
  const audience = await call<Audience>("GET", "/audience").catch((error: RouteError) => {
    if (error.status !== 404) throw error;
  });
  return audience?.public;
}

/** Whether some typed values have to be left out. Those in a comment's steps or address, the store takes out itself. */
export const mustLeaveOut = async (typed: string[] = []) => typed.length > 0 && (await isPublic()) !== false;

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
