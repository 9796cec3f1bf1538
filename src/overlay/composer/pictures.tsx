import { subjectOf } from "../../review/close-up.ts";
import { MAX_IMAGE_BYTES } from "../../review/limits.ts";
import { NO_MEDIA } from "../state/compose.ts";
import {
  type CommentDraft,
  type DraftPicture,
  draftOf,
  latestDraft,
  newPicture,
  updateDraft,
} from "../state/drafts.ts";
import { me } from "../state/session.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { drawOn, notify } from "../state/view.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { DraftImage } from "./draft-image.tsx";

export const PICTURE_TYPES = ["image/png", "image/jpeg", "image/webp"];
const MAX_PICTURES = 6;
const BYTES_PER_MB = 1024 * 1024;

async function isPicture(file: File): Promise<boolean> {
  if (!PICTURE_TYPES.includes(file.type)) return false;
  try {
    const bitmap = await createImageBitmap(file);
    bitmap.close();
    return true;
  } catch {
    return false;
  }
}

async function refusalOf(file: File): Promise<string | undefined> {
  if (me.peek()?.media === false) return NO_MEDIA;
  if (file.size > MAX_IMAGE_BYTES) return `It is larger than ${MAX_IMAGE_BYTES / BYTES_PER_MB} MB.`;
  if (!(await isPicture(file))) return "It is not a PNG, JPEG or WebP image.";
  return undefined;
}

/** Adds pasted, dropped or chosen files to a draft, and says why if one cannot go. */
export async function offerPictures(id: string, files: File[]): Promise<void> {
  for (const file of files) {
    const unfit = await refusalOf(file);
    const pictures = draftOf(id)?.pictures ?? [];
    const refusal = pictures.length < MAX_PICTURES ? unfit : `A comment takes ${MAX_PICTURES} pictures.`;
    if (refusal) notify(`${file.name} was not attached. ${refusal}`);
    else updateDraft(id, { pictures: [...pictures, newPicture(file, "offered")] });
  }
}

function removePicture(id: string, removed: DraftPicture) {
  const draft = latestDraft(id);
  if (!draft) return;
  const pictures = draft.pictures.filter((picture) => picture.id !== removed.id);
  const context = removed.source === "capture" ? { ...draft.context, screenshot: "removed" } : draft.context;
  updateDraft(id, { pictures, context });
  withdrawUploads({ ...draft, pictures });
}

export function Pictures({ draft }: { draft: CommentDraft }) {
  const { id, pictures, capturing, noPicture } = draft;
  return (
    <>
      <div class="pictures">
        {capturing && <div class="thumbnail picture-placeholder">Taking a screenshot…</div>}
        {pictures.map((picture) => {
          const name = picture.source === "capture" ? "screenshot" : "picture";
          const subject = picture.source === "capture" && !picture.drawnOn ? subjectOf(draft) : undefined;
          return (
            <div class="thumbnail" key={picture.id}>
              <button type="button" aria-label={`Draw on the ${name}`} onClick={() => drawOn(picture.id)}>
                <DraftImage id={picture.id} label={`The ${name}`} subject={subject} />
                <span>
                  <Icon name="pen" />
                  Draw
                </span>
              </button>
              <IconButton name="close" label={`Remove the ${name}`} onClick={() => removePicture(id, picture)} />
            </div>
          );
        })}
      </div>
      {noPicture && <p class="note">No screenshot. {noPicture}</p>}
    </>
  );
}
