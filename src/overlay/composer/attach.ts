import { NO_MEDIA } from "../state/compose.ts";
import { attaching, keepNewPicture, latestDraft, updateDraft } from "../state/drafts.ts";
import { dropPicture } from "../state/kept-pictures.ts";
import { MAX_PICTURES } from "../state/picture-limits.ts";
import { me } from "../state/session.ts";
import { notify } from "../state/view.ts";

/** Gives why a file cannot be attached, if it cannot. Whatever the browser can show is shrunk to fit when it is sent. */
async function attach(id: string, file: File): Promise<string | undefined> {
  if (me.peek()?.media === false) return NO_MEDIA;
  let blob: Blob;
  try {
    // A copy, since the file itself may be moved or changed before the draft is sent.
    blob = new Blob([await file.arrayBuffer()], { type: file.type });
    (await createImageBitmap(blob)).close();
  } catch {
    return "It is not a PNG, JPEG or WebP image. Attach a screenshot of it instead.";
  }
  const picture = await keepNewPicture(id, blob, "offered");
  const pictures = latestDraft(id)?.pictures;
  if (pictures && pictures.length < MAX_PICTURES) return void updateDraft(id, { pictures: [...pictures, picture] });
  dropPicture(picture.id);
  return pictures ? `A comment takes ${MAX_PICTURES} pictures. Remove one first.` : "Its draft is gone.";
}

/** Does the work that puts a picture into a draft, after any earlier such work. A send waits for it. */
export function whileAttaching(id: string, work: () => Promise<void>): Promise<void> {
  const done: Promise<void> = Promise.resolve(attaching.get(id))
    .then(work)
    .finally(() => attaching.get(id) === done && attaching.delete(id));
  attaching.set(id, done);
  return done;
}

/** Adds pasted, dropped or chosen files to a draft, in order, and says why if one cannot go. */
export function offerPictures(id: string, files: File[]): void {
  whileAttaching(id, async () => {
    for (const file of files) {
      const refusal = await attach(id, file);
      if (refusal) notify(`${file.name} was not attached. ${refusal}`);
    }
  });
}
