import type { Attachment } from "../../review/comment.ts";
import { NO_MEDIA } from "./compose.ts";
import { blobOf, type CommentDraft, type DraftPicture, latestDraft, PICTURE_LOST, updateDraft } from "./drafts.ts";
import { fitForUpload } from "./fit-picture.ts";
import { call, type RouteError, request } from "./request.ts";
import { shell } from "./shell.ts";

/** The route clears away pictures that no comment uses, so an upload is not relied on for longer than this. */
const UPLOAD_LASTS_MS = 600_000;

// A picture goes to its comment's branch. The connection itself names the branch if the script's tag has one.
const branchQuery = ({ branch }: CommentDraft) =>
  branch && !shell.branch ? `?branch=${encodeURIComponent(branch)}` : "";

async function upload(draft: CommentDraft, { id, source }: DraftPicture) {
  const blob = await blobOf(id);
  if (!blob) return updateDraft(draft.id, { noPicture: PICTURE_LOST });
  const stored = await call<Attachment>("POST", `/media${branchQuery(draft)}`, await fitForUpload(blob));
  const done = { attachment: { ...stored, source }, uploadedAtMs: Date.now() };
  const { pictures, uploaded = [] } = latestDraft(draft.id) ?? draft;
  updateDraft(draft.id, {
    pictures: pictures.map((picture) => (picture.id === id ? { ...picture, ...done } : picture)),
    uploaded: [...uploaded, stored.key],
  });
}

/** Uploads those of a draft's pictures that an earlier try has not. */
export async function uploadPictures(id: string): Promise<void> {
  const draft = latestDraft(id);
  if (!draft) return;
  for (const picture of draft.pictures) {
    if (Date.now() - (picture.uploadedAtMs ?? 0) < UPLOAD_LASTS_MS) continue;
    await upload(draft, picture).catch((error: RouteError) => {
      // A picture that is refused does not hold back the words. With no answer, both wait for a retry.
      if (!error.status || error.status === 401) throw error;
      updateDraft(id, { noPicture: error.code === "no_media_store" ? NO_MEDIA : error.message });
    });
  }
}

/** Takes back the pictures that were uploaded for a draft, and that the reviewer has since blurred or removed. */
export function withdrawUploads(draft: CommentDraft): void {
  for (const key of draft.uploaded ?? []) {
    if (draft.pictures.some(({ attachment }) => attachment?.key === key)) continue;
    // If this fails, the route clears the picture away later.
    request("DELETE", `/media/${encodeURIComponent(key)}${branchQuery(draft)}`).catch(() => {});
  }
}
