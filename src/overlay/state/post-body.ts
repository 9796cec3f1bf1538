import type { Audience, PostBody } from "../../review/wire.ts";
import type { CommentDraft } from "./drafts.ts";
import { call, type RouteError } from "./request.ts";
import { shell } from "./shell.ts";

/** Whether a draft would go to a public repository. It is asked each time, since a repository can be made public. */
export async function isPublic(): Promise<boolean> {
  const audience = await call<Audience>("GET", "/audience").catch((error: RouteError) => {
    // Only a route that keeps comments on GitHub is sure to have this path.
    if (error.status !== 404) throw error;
  });
  return audience?.public === true;
}

/** The same, where the answer matters. What the steps and the address hold, the route takes out itself. */
export const isPublicFor = async ({ typed }: CommentDraft) => !!typed?.length && isPublic();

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
