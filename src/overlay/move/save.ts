import { batch } from "@preact/signals";
import type { Comment } from "../../review/comment.ts";
import type { ChangedComment } from "../../review/wire.ts";
import { inheritPlace } from "../pins/places.ts";
import { accept } from "../state/comments.ts";
import { branchChecked } from "../state/compose.ts";
import { latestDraft, removeDraft, updateDraft } from "../state/drafts.ts";
import { mustLeaveOut, postBodyOf } from "../state/post-body.ts";
import { call } from "../state/request.ts";
import { finishCapture } from "../state/send.ts";
import { uploadPictures, whyNoPicture, withdrawUploads } from "../state/uploads.ts";
import { notify, openThread } from "../state/view.ts";
import { endMove } from "./move.ts";

/** Moves a comment's pin to the place that a draft describes. Doing it twice does no more than doing it once. */
export async function saveMove({ id: commentId, branch }: Comment, draftId: string): Promise<void> {
  await Promise.all([finishCapture(draftId), branchChecked]);
  // A review may hold comments that are filed under another name, and a picture has to be filed with its comment.
  updateDraft(draftId, { branch });
  await uploadPictures(draftId);
  const draft = latestDraft(draftId);
  if (!draft) return;
  const { anchor, context, attachments, commit } = await postBodyOf(draft, await mustLeaveOut(draft.typed));
  // The new pin's line belongs to this build, which a team server cannot know.
  const place = { anchor: anchor?.source ? { ...anchor, commit } : anchor, context, attachments };
  const path = `/comments/${encodeURIComponent(commentId)}`;
  const { remains, ...comment } = await call<ChangedComment>("PATCH", path, place);
  withdrawUploads(draft);
  batch(() => {
    inheritPlace(commentId, draftId);
    removeDraft(draftId);
    accept(comment);
    endMove();
    openThread(commentId);
  });
  const why = whyNoPicture(draft);
  notify([why ? `Pin moved without a picture. ${why}` : "Pin moved.", remains].filter(Boolean).join(" "));
}
