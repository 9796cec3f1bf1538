import { useRef } from "preact/hooks";
import { subjectOf, suggestedSubject } from "../../review/close-up.ts";
import { type CommentDraft, type DraftPicture, latestDraft, updateDraft } from "../state/drafts.ts";
import { withdrawUploads } from "../state/uploads.ts";
import { drawOn } from "../state/view.ts";
import { classNames } from "../ui/class-names.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { DraftImage } from "./draft-image.tsx";

export function removePicture(id: string, removed: DraftPicture) {
  const draft = latestDraft(id);
  if (!draft) return;
  const isScreenshot = removed.source === "capture";
  // The picture of the page as suggested shows all that the screenshot does.
  const pictures = draft.pictures.filter(
    (picture) => picture.id !== removed.id && !(isScreenshot && picture.suggested),
  );
  const context = isScreenshot ? { ...draft.context, screenshot: "removed" } : draft.context;
  updateDraft(id, { pictures, context, ...(removed.suggested && { withoutSuggestedPicture: true }) });
  withdrawUploads({ ...draft, pictures });
}

export function Pictures({ draft }: { draft: CommentDraft }) {
  const { id, pictures, capturing, noPicture } = draft;
  // If the screenshot fails, the reason takes its room, so that Send stays where the reviewer is aiming.
  const keepsRoom = useRef(capturing).current && !pictures.length;
  return (
    <>
      <div class="pictures">
        {capturing && <div class="thumbnail picture-placeholder">Taking a screenshot…</div>}
        {pictures.map((picture) => {
          if (picture.suggested) {
            return (
              <div class="thumbnail" key={picture.id}>
                <DraftImage
                  id={picture.id}
                  label="The page as suggested"
                  subject={suggestedSubject(draft, picture.suggested)}
                />
                <span>Suggested</span>
                <IconButton
                  name="close"
                  label="Remove the suggested picture"
                  onClick={() => removePicture(id, picture)}
                />
              </div>
            );
          }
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
      {noPicture && <p class={classNames("note", keepsRoom && "in-place-of-picture")}>No screenshot. {noPicture}</p>}
    </>
  );
}
