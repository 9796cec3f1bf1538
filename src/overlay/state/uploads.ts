import type { Attachment } from "../../review/comment.ts";
import {
  blobOf,
  type CommentDraft,
  type DraftPicture,
  isBeingDrawnOn,
  latestDraft,
  PICTURE_LOST,
  updateDraft,
} from "./drafts.ts";
import { MAX_UPLOAD_BYTES } from "./picture-limits.ts";
import { call, type RouteError, request } from "./request.ts";
import { shell } from "./shell.ts";

/** The route clears away pictures that no comment uses, so an upload is not relied on for longer than this. */
const UPLOAD_LASTS_MS = 600_000;
/** A quota is used up, or the disk is full. */
const NO_ROOM = 507;

// A picture goes to its comment's branch. The connection itself names the branch if the script's tag has one.
const branchQuery = ({ branch }: CommentDraft) =>
  branch && !shell.branch ? `?branch=${encodeURIComponent(branch)}` : "";

/** Without the code that shrinks it, a picture goes as it is, and the route says if that will not do. */
const fitted = (blob: Blob) => import("./retry.ts").then(({ fitPicture }) => fitPicture(blob)).catch(() => blob);

const hasPicture = (id: string, { id: pictureId }: DraftPicture) =>
  latestDraft(id)?.pictures.some((each) => each.id === pictureId && !isBeingDrawnOn(each));

/** It stays in the draft, so that it is not lost if the words are refused too. */
function leaveOut(id: string, pictureId: string, refused: string): void {
  const pictures = latestDraft(id)?.pictures.map((each) =>
    each.id === pictureId ? { ...each, attachment: undefined, refused } : each,
  );
  if (pictures) updateDraft(id, { pictures });
}

/** Why a draft goes without a picture, if it does. */
export const whyNoPicture = ({ pictures, noPicture }: CommentDraft) =>
  pictures.length ? pictures.find(({ refused }) => refused)?.refused : noPicture;

async function upload(draft: CommentDraft, picture: DraftPicture) {
  const { id, source, suggested } = picture;
  let blob = await blobOf(id);
  if (blob && (source === "offered" || blob.size > MAX_UPLOAD_BYTES)) blob = await fitted(blob);
  for (let failures = 0; hasPicture(draft.id, picture); failures++) {
    if (!blob) throw new Error(PICTURE_LOST);
    try {
      const stored = await call<Attachment>("POST", `/media${branchQuery(draft)}`, blob);
      const done = { attachment: { ...stored, source, suggested }, uploadedAtMs: Date.now(), refused: undefined };
      const { pictures, uploaded = [] } = latestDraft(draft.id) ?? { ...draft, pictures: [] };
      const changes = {
        pictures: pictures.map((each) => (each.id === id ? { ...each, ...done } : each)),
        uploaded: [...uploaded, stored.key],
      };
      updateDraft(draft.id, changes);
      // It may have been blurred, removed or discarded on its way.
      return withdrawUploads({ ...draft, ...changes, uploaded: [stored.key] });
    } catch (error) {
      if ((error as RouteError).status === NO_ROOM) return leaveOut(draft.id, id, (error as RouteError).message);
      blob = await (await loadRetry(error)).forNextUpload(error as RouteError, failures, blob);
    }
  }
}

/** The code that tries again after an error. If that cannot be loaded either, the error stands. */
export const loadRetry = (error: unknown) => import("./retry.ts").catch(() => Promise.reject(error));

/** Uploads those of a draft's pictures that an earlier try has not, and any that are added meanwhile. */
export async function uploadPictures(id: string, refusedIds: string[] = []): Promise<void> {
  const draft = latestDraft(id);
  if (draft?.pictures.some(isBeingDrawnOn)) throw new Error("A drawing is not finished.");
  const next = draft?.pictures.find(
    ({ id, uploadedAtMs = 0 }) => !refusedIds.includes(id) && Date.now() - uploadedAtMs > UPLOAD_LASTS_MS,
  );
  if (!draft || !next) return;
  await upload(draft, next);
  const isRefused = latestDraft(id)?.pictures.some((each) => each.id === next.id && each.refused);
  await uploadPictures(id, isRefused ? [...refusedIds, next.id] : refusedIds);
}

/** Takes back the pictures that were uploaded for a draft, and that the reviewer has since blurred or removed. */
export function withdrawUploads(draft: CommentDraft): void {
  for (const key of draft.uploaded ?? []) {
    if (draft.pictures.some(({ attachment }) => attachment?.key === key)) continue;
    // If this fails, the route clears the picture away later.
    request("DELETE", `/media/${encodeURIComponent(key)}${branchQuery(draft)}`).catch(() => {});
  }
}
