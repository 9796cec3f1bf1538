import type { Typed } from "../../capture/typed.ts";
import type { Audience, ChangedComment, PostBody } from "../../review/wire.ts";
import { type CommentDraft, isBeingDrawnOn, latestDraft, type SendAttempt, updateDraft } from "./drafts.ts";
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
export const mustLeaveOut = async (typed?: Typed) =>
  Boolean(typed?.here.length || typed?.earlier) && (await isPublic()) !== false;

/** The send that a draft would make now. Its version is the last one's only if nothing has changed since. */
export function attemptOf({ body, pictures, anchor, context, suggestions, attempt }: CommentDraft): SendAttempt {
  const shown = pictures.map(({ id, attachment, marks }) => [id, attachment?.key, marks?.length || ""]);
  const next = {
    body: body.trim(),
    included: `${shown} ${context.steps?.length} ${anchor.selector}${JSON.stringify(suggestions) ?? ""}`,
  };
  const hasChanged = attempt && (attempt.body !== next.body || attempt.included !== next.included);
  return { ...next, version: (attempt?.version ?? 0) + (hasChanged ? 1 : 0) };
}

/** Enough of a draft's id to tell it from its author's others. */
export const shortId = (id: string) => id.slice(0, 8);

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
  // A distance stays in the body when its element is taken out.
  const whole =
    draft.suggestions?.length || (draft.blurred?.length && draft.body.includes("“"))
      ? await (await import("./suggested-body.ts")).withSuggestions(posted, draft)
      : posted;
  const safe = toPublic ? (await import("./for-public.ts")).forPublic(whole, typed) : whole;
  const mark = { id: shortId(id), version: attemptOf(draft).version };
  return draft.moves ? safe : { ...safe, context: { ...safe.context, draft: mark } };
}

/** Posts a draft as it is now, or with other words. It gives nothing if the draft changed while it was made ready. */
export async function postDraft(id: string, words?: string) {
  const draft = latestDraft(id);
  if (!draft || draft.pictures.some((picture) => !(picture.attachment || picture.refused) || isBeingDrawnOn(picture)))
    return undefined;
  const outgoing = { ...draft, body: words ?? draft.body };
  const posted = await postBodyOf(outgoing, await mustLeaveOut(draft.typed));
  if (JSON.stringify(latestDraft(id)) !== JSON.stringify(draft)) return undefined;
  const attempt = attemptOf(outgoing);
  updateDraft(id, { attempt });
  return { version: attempt.version, answer: await call<ChangedComment>("POST", "/comments", posted) };
}
